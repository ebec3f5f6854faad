#include "model/record/record.h"
#include "model/record/writer.h"
#include "unit.h"

#include <stdio.h>
#include <string.h>

TEST(every_byte_survives_in_every_field)
{
	char value[258] = " ";
	struct writer writer = {0};
	struct record record;

	for (int byte = 1; byte < 256; byte++)
		value[byte] = (char)byte;
	value[256] = ' ';
	writer_begin(&writer, "note");
	writer_text(&writer, "label", value);
	writer_text(&writer, "text", value);
	for (size_t i = 0; i < writer.held.size; i++)
		assert_in_range(writer.held.data[i], ' ', '~');
	bytes_add(&writer.held, "", 1);
	assert_null(record_parse((char *)writer.held.data, &record));
	assert_string_equal(record_text(&record, "label"), value);
	assert_string_equal(record_text(&record, "text"), value);
	writer_free(&writer);
}

TEST(malformed_records_are_refused)
{
	char lines[][24] = {"",        "a b",     "a =1",      "a b=%",
			    "a b=%0g", "a b=%00", "a b=1 b=2", "[1.0] x=1"};
	struct record record;

	for (size_t i = 0; i < sizeof lines / sizeof lines[0]; i++)
		assert_non_null(record_parse(lines[i], &record));
}

TEST(getters_name_the_first_bad_field)
{
	char line[] = "a whole=18446744073709551615 over=18446744073709551616 real=2.5e3";
	struct record record;

	assert_null(record_parse(line, &record));
	assert_true(record_whole(&record, "whole") == UINT64_MAX);
	assert_near(record_real(&record, "real"), 2500, 0);
	assert_null(record.bad_key);
	record_whole(&record, "over");
	record_whole(&record, "absent");
	assert_string_equal(record.bad_key, "over");
}

TEST(the_checksum_is_the_standard_crc_32)
{
	char head[FRAME_HEAD_BYTES];

	frame_head(head, 7, "123456789", 9);
	assert_string_equal(head, "@kx 7 9 cbf43926 ");
}

TEST(a_frame_is_found_among_other_text)
{
	char text[] = "login:\0 [1.5] @kx 7 9 cbf43926 123456789[ 2.0] eth0: up";
	const struct line line = {.text = text, .length = sizeof text - 1};
	struct frame frame;

	assert_int_equal(frame_find(&line, &frame), FRAME_GOOD);
	assert_int_equal(frame.number, 7);
	assert_string_equal(frame.record, "123456789");
}

TEST(no_changed_bit_gives_the_same_frame_number_with_other_content)
{
	static const char WHOLE[] = "@kx 7 9 cbf43926 123456789";

	for (size_t bit = 0; bit < 8 * strlen(WHOLE); bit++) {
		char text[sizeof WHOLE];
		const struct line line = {.text = text, .length = strlen(WHOLE)};
		struct frame frame;

		memcpy(text, WHOLE, sizeof WHOLE);
		text[bit / 8] = (char)(text[bit / 8] ^ 1 << bit % 8);
		assert_true(frame_find(&line, &frame) != FRAME_GOOD || frame.number != 7);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_byte_survives_in_every_field),
		cmocka_unit_test(malformed_records_are_refused),
		cmocka_unit_test(getters_name_the_first_bad_field),
		cmocka_unit_test(the_checksum_is_the_standard_crc_32),
		cmocka_unit_test(a_frame_is_found_among_other_text),
		cmocka_unit_test(no_changed_bit_gives_the_same_frame_number_with_other_content),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
