/* Version 13 with no YAML, which the kernel's KTAP parsers take too. */
#include "render/format.h"

#include "base/text.h"
#include "render/checks.h"

/* Users' text never stands in a description, where "# TODO" would turn a failure into a pass. */
static void print_rest_of_line(const char *before, char *text, FILE *out)
{
	text_make_printable(text);
	fprintf(out, "%s%s\n", before, text);
}

/* Takes over `checks`. */
static void print_checks(struct checks checks, FILE *out)
{
	fprintf(out, "TAP version 13\n1..%zu\n", checks.count);
	for (size_t i = 0; i < checks.count; i++) {
		const struct check *const check = &checks.items[i];

		/* KTAP wants a test's diagnostics before its line. */
		if (check->outcome != OUTCOME_SKIPPED) {
			fprintf(out, "# %s", check->name);
			print_rest_of_line(": ", check->text, out);
		}
		fprintf(out, "%s %zu %s", check->outcome >= OUTCOME_FAILED ? "not ok" : "ok", i + 1,
			check->name);
		if (check->outcome == OUTCOME_SKIPPED)
			print_rest_of_line(" # SKIP ", check->text, out);
		else
			fputc('\n', out);
	}
	for (size_t i = 0; i < checks.remarks.count; i++)
		print_rest_of_line("# * ", checks.remarks.list[i], out);
	checks_free(&checks);
}

static void render_tap(struct report *const *reports, size_t count, struct output *output)
{
	print_checks(checks_of_reports(reports, count), output->file);
}

static void render_comparison_tap(const struct comparison *comparison, struct output *output)
{
	print_checks(checks_of_comparison(comparison), output->file);
}

static void render_series_tap(const struct patch_series *series, struct output *output)
{
	print_checks(checks_of_series(series), output->file);
}

static void render_failure_tap(const struct words *complaints, struct output *output)
{
	print_checks(checks_of_failure(complaints), output->file);
}

const struct format TAP_FORMAT = {
	.name = "tap",
	.reports = render_tap,
	.comparison = render_comparison_tap,
	.series = render_series_tap,
	.failure = render_failure_tap,
	.mirrors_status = true,
};
