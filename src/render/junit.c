#include "render/format.h"

#include "render/checks.h"
#include "render/words.h"

static void print_case(const struct check *check, FILE *out)
{
	static const char *const ELEMENTS[OUTCOMES] = {"system-out", "skipped", "failure", "error"};

	fputs("    <testcase classname=\"kindex\" name=\"", out);
	print_markup_text(check->name, out);
	fprintf(out, "\" time=\"0\"><%s", ELEMENTS[check->outcome]);
	/* Jenkins shows the message, and GitLab only the element's text. */
	if (check->outcome != OUTCOME_PASSED) {
		fputs(" message=\"", out);
		print_markup_text(check->text, out);
		fputc('"', out);
	}
	fputc('>', out);
	print_markup_text(check->text, out);
	fprintf(out, "</%s></testcase>\n", ELEMENTS[check->outcome]);
}

/* Takes over `checks`. */
static void print_checks(struct checks checks, FILE *out)
{
	size_t counts[OUTCOMES] = {0};

	for (size_t i = 0; i < checks.count; i++)
		counts[checks.items[i].outcome]++;
	fprintf(out,
		"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
		"  <testsuite name=\"kindex\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" "
		"skipped=\"%zu\" time=\"0\">\n",
		checks.count, counts[OUTCOME_FAILED], counts[OUTCOME_ERROR],
		counts[OUTCOME_SKIPPED]);
	for (size_t i = 0; i < checks.count; i++)
		print_case(&checks.items[i], out);
	fputs("    <system-out>", out);
	for (size_t i = 0; i < checks.remarks.count; i++) {
		print_markup_text(checks.remarks.list[i], out);
		fputc('\n', out);
	}
	fputs("</system-out>\n  </testsuite>\n</testsuites>\n", out);
	checks_free(&checks);
}

static void render_junit(struct report *const *reports, size_t count, struct output *output)
{
	print_checks(checks_of_reports(reports, count), output->file);
}

static void render_comparison_junit(const struct comparison *comparison, struct output *output)
{
	print_checks(checks_of_comparison(comparison), output->file);
}

static void render_series_junit(const struct patch_series *series, struct output *output)
{
	print_checks(checks_of_series(series), output->file);
}

static void render_failure_junit(const struct words *complaints, struct output *output)
{
	print_checks(checks_of_failure(complaints), output->file);
}

const struct format JUNIT_FORMAT = {
	.name = "junit",
	.reports = render_junit,
	.comparison = render_comparison_junit,
	.series = render_series_junit,
	.failure = render_failure_junit,
	.mirrors_status = true,
};
