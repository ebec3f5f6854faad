#include "base/text.h"
#include "base/base.h"
#include "base/number.h"
#include "unit.h"

TEST(numbers_are_parsed_strictly)
{
	static const char *const BAD[] = {"",    " 1",  "1 ",  "-1",    "+1",    "0x10",
					  "inf", "nan", "1,5", "1e999", "1.2.3", "."};
	uint64_t whole = 0;
	double real = 0;

	for (size_t i = 0; i < COUNT_OF(BAD); i++) {
		assert_false(parse_whole(BAD[i], &whole));
		assert_false(parse_real(BAD[i], &real));
	}
	assert_true(parse_whole("010", &whole));
	assert_int_equal(whole, 10);
	assert_true(parse_real(".5", &real));
	assert_near(real, 0.5, 0);
}

TEST(controls_and_invalid_utf_8_become_question_marks)
{
	char text[] = "a\033[2J\n\xc2\x9b \xc3\xa9\xe2\x82\xac \xff\xc0\xaf\xed\xa0\x80\xe2\x82";

	assert_false(text_is_printable(text));
	text_make_printable(text);
	assert_string_equal(text, "a?[2J??? \xc3\xa9\xe2\x82\xac ????????");
	assert_true(text_is_printable(text));
}

TEST(a_swap_is_one_edit)
{
	assert_int_equal(text_distance("spwan", "spawn"), 1);
	assert_int_equal(text_distance("kitten", "sitting"), 3);
	assert_int_equal(text_distance("PIPE", "pipe"), 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(numbers_are_parsed_strictly),
		cmocka_unit_test(controls_and_invalid_utf_8_become_question_marks),
		cmocka_unit_test(a_swap_is_one_edit),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
