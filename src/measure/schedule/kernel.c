#include "measure/schedule/internal.h"

#include "base/files.h"
#include "base/io.h"
#include "base/text.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define OPTION_PREFIX "CONFIG_"

enum { GZIP_MAGIC = 0x8b1f, RECORD_BYTES = 2000, MOST_CONFIG_BYTES = 8 << 20 };

/* Those that put checks into common paths. Distributions ship others, such as DEBUG_LIST. */
static const char *const DEBUG_OPTIONS[] = {
	"LOCKDEP",
	"PROVE_LOCKING",
	"LOCK_STAT",
	"KASAN",
	"KMSAN",
	"KCSAN",
	"KCOV",
	"GCOV_PROFILE_ALL",
	"DEBUG_ATOMIC_SLEEP",
	"DEBUG_ENTRY",
	"DEBUG_IRQFLAGS",
	"DEBUG_KMEMLEAK",
	"DEBUG_KOBJECT",
	"DEBUG_LOCK_ALLOC",
	"DEBUG_MAPLE_TREE",
	"DEBUG_*MUTEXES",
	"DEBUG_NET",
	"DEBUG_OBJECTS",
	"DEBUG_PAGEALLOC",
	"DEBUG_PER_CPU_MAPS",
	"DEBUG_PLIST",
	"DEBUG_PREEMPT",
	"DEBUG_RSEQ",
	"DEBUG_RWSEMS",
	"DEBUG_SLAB",
	"DEBUG_SPINLOCK",
	"DEBUG_STACK_USAGE",
	"DEBUG_VFS",
	"DEBUG_VIRTUAL",
	"DEBUG_VM",
	"SLUB_DEBUG_ON",
};

static bool is_debug_option(const char *name)
{
	for (size_t i = 0; i < COUNT_OF(DEBUG_OPTIONS); i++)
		if (fnmatch(DEBUG_OPTIONS[i], name, 0) == 0)
			return true;
	return false;
}

/* A file with the text, or -1 where there is no gzip. */
static int unpack(const struct bytes *config)
{
	struct error ignored = {0};
	char cause[CAUSE_BYTES];
	int status = 0;
	int file = scratch_file_with(config->data, config->size, &ignored);

	if (file < 0 || bytes_number(config, 0, 2) != GZIP_MAGIC)
		return file;

	int text = child_capture(
		(struct child_plan){(const char *const[]){"gzip", "-dc", NULL}, .input = file},
		&status, cause, &ignored);

	close_once(&file);
	if (status != 0)
		close_once(&text);
	return text;
}

/* Only the options that are set. False if it has none. */
static bool write_config(struct side *side, const struct bytes *config, struct words *debug_options)
{
	struct source *const source = config->size > 0
					      ? source_from(unpack(config), "the configuration",
							    MOST_CONFIG_BYTES, &(struct error){0})
					      : NULL;
	struct writer *const file = &side->file;
	const uint64_t before = file->records;
	struct words names = {0}; /* of the record under way */

	while (source != NULL && source_next(source)) {
		char *const line = source->line.text;
		char *const value = strchr(line, '=');

		if (value == NULL || !text_starts_with(line, OPTION_PREFIX))
			continue;
		*value = '\0';

		const char *const name = line + strlen(OPTION_PREFIX);

		if (!text_is_name(name) || text_equal(name, RECORD_TEXT_KEY) ||
		    words_have(&names, name) || text_equal(value + 1, "n"))
			continue;
		if (names.count == 0)
			writer_begin(file, "config");
		writer_text(file, name, value + 1);
		words_add(&names, name);
		words_add(&side->options, name);
		if (is_debug_option(name))
			words_take_once(debug_options, text_copy(name));
		if (names.count == RECORD_MAX_FIELDS ||
		    file->held.size - file->record_start > RECORD_BYTES) {
			writer_end(file);
			words_free(&names);
			names = (struct words){0};
		}
	}
	if (names.count > 0)
		writer_end(file);
	words_free(&names);
	if (source != NULL)
		source_close(source);
	return file->records > before;
}

char *kernel_explain_skip(const struct side *side, const struct side_test *test, const char *reason)
{
	const bool is_known = side->options.count > 0;
	const bool may_lack = strstr(reason, strerror(ENOSYS)) != NULL ||
			      strstr(reason, strerror(EAFNOSUPPORT)) != NULL;
	struct words needed = words_between(known_test_named(test->agent_name).options, " ");
	char *lacking = NULL;
	char *explained = text_copy(reason);

	for (size_t i = 0; i < needed.count && strstr(reason, OPTION_PREFIX) == NULL; i++)
		if (is_known ? !words_have(&side->options, needed.list[i]) : may_lack)
			join_take(&lacking, " and ",
				  text_format(OPTION_PREFIX "%s", needed.list[i]));
	if (lacking != NULL)
		join_take(&explained, " ", text_format("(it needs %s)", lacking));
	words_free(&needed);
	free(lacking);
	return explained;
}

/* QEMU appends, so it does not mind where the offset is. */
static void read_console(struct side *side)
{
	struct line_reader *const reader = allocate(1, sizeof *reader);
	struct line line;

	reader->descriptor = side->link->console;
	if (lseek(reader->descriptor, (off_t)side->watch.console_bytes, SEEK_SET) >= 0)
		while (lines_next(reader, &line))
			splat_finder_read(&side->watch.splats, line.text);
	side->watch.console_bytes += reader->bytes;
	free(reader);
}

void kernel_find_boot_splat(struct side *side)
{
	const struct words *const found = &side->watch.splats.found;

	read_console(side);
	snprintf(side->boot_splat, sizeof side->boot_splat, "%s",
		 found->count > 0 ? found->list[0] : "");
}

static void write_splats(struct side *side, bool is_early)
{
	struct splat_finder *const splats = &side->watch.splats;

	for (; splats->first < splats->found.count; splats->first++) {
		writer_begin(&side->file, "splat");
		writer_whole(&side->file, "early", is_early);
		writer_text(&side->file, "text", splats->found.list[splats->first]);
		writer_end(&side->file);
	}
}

void kernel_write_head(struct side *side, const struct bytes *config)
{
	struct words *const debug_options = &side->watch.splats.debug_options;

	read_console(side);
	splat_finder_taint(&side->watch.splats, side->watch.taint & TAINT_OF_FAULTS);
	write_splats(side, true);

	/* What the kernel says of itself wins over a file that lies beside its image. */
	const bool is_known = write_config(side, config, debug_options) ||
			      write_config(side, &side->link->config, debug_options);
	char *const list = words_list(debug_options, ", ");

	if (is_known || debug_options->count > 0)
		run_write_fact(&side->file, DEBUG_FACT, debug_options->count > 0 ? list : NO_DEBUG);
	free(list);
}

void kernel_take_taint(struct side *side, struct record *state)
{
	const uint64_t taint =
		record_find(state, "taint") != NULL ? record_whole(state, "taint") : 0;

	/* To load a module may be just what a side's command is for. */
	side->watch.new_taint |= taint & ~side->watch.taint &
				 (side->target->kind->enter != NULL ? TAINT_OF_FAULTS : UINT64_MAX);
}

void kernel_take_log(struct side *side, const struct record *log)
{
	if (record_find(log, RECORD_TEXT_KEY) != NULL)
		splat_finder_read(&side->watch.splats, record_find(log, RECORD_TEXT_KEY));
}

char *kernel_write_splats(struct side *side)
{
	struct splat_finder *const splats = &side->watch.splats;

	read_console(side);
	/* A splat says more than the taint that it leaves. */
	if (splats->first == splats->found.count)
		splat_finder_taint(splats, side->watch.new_taint);

	char *const first =
		splats->first < splats->found.count
			? text_format(SPLAT_LEAD "%s", splats->found.list[splats->first])
			: NULL;

	write_splats(side, false);
	return first;
}
