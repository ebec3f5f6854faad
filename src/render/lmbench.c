/* The tables of lmbench 1.0's summary, with a row for each run. */
#include "render/format.h"

#include "render/grid.h"
#include "render/words.h"

#include <stdlib.h>
#include <string.h>

/* Wider than in 1995, since times now need decimals and bandwidths five digits. */
enum { MOST_COLUMNS = 9, HOST_COLUMNS = 9, OS_COLUMNS = 13, FIGURE_COLUMNS = 7, TITLE_INDENT = 12 };

struct heading {
	const char *test;
	const char *lines[2];
};

static const struct sheet {
	const char *title;
	struct heading columns[MOST_COLUMNS + 1];
} SHEETS[] = {
	{"Processor, Processes - times in microseconds",
	 {{"mhz", {"Mhz", ""}},
	  {"null-syscall", {"Null", "Syscall"}},
	  {"proc-fork", {"Null", "Process"}},
	  {"proc-exec", {"Simple", "Process"}},
	  {"proc-sh", {"/bin/sh", "Process"}},
	  {"mmap-latency", {"Mmap", "lat"}},
	  {"ctx2", {"2-proc", "ctxsw"}},
	  {"ctx8", {"8-proc", "ctxsw"}},
	  {"proc-exec-static", {"Static", "Process"}}}},
	{"*Local* Communication latencies in microseconds",
	 {{"pipe-latency", {"Pipe", ""}},
	  {"udp-latency", {"UDP", ""}},
	  {"rpc-udp", {"RPC/", "UDP"}},
	  {"tcp-latency", {"TCP", ""}},
	  {"rpc-tcp", {"RPC/", "TCP"}}}},
	{"*Local* Communication bandwidths in megabytes/second",
	 {{"pipe-bandwidth", {"Pipe", ""}},
	  {"tcp-bandwidth", {"TCP", ""}},
	  {"file-reread", {"File", "reread"}},
	  {"mmap-reread", {"Mmap", "reread"}},
	  {"bcopy-libc", {"Bcopy", "(libc)"}},
	  {"bcopy-hand", {"Bcopy", "(hand)"}},
	  {"mem-read", {"Mem", "read"}},
	  {"mem-write", {"Mem", "write"}}}},
	{"Memory latencies in nanoseconds",
	 {{"mhz", {"Mhz", ""}},
	  {"mem-l1", {"L1 $", ""}},
	  {"mem-l2", {"L2 $", ""}},
	  {"mem-main", {"Main", "mem"}},
	  {"mem-tlb", {"TLB", ""}}}},
};

static void print_rule(size_t length, FILE *out)
{
	while (length-- > 0)
		fputc('-', out);
}

static void print_title(const char *title, FILE *out)
{
	fprintf(out, "\n%*s%s\n%*s", TITLE_INDENT, "", title, TITLE_INDENT, "");
	print_rule(strlen(title), out);
	fputc('\n', out);
}

static void print_headings(const struct sheet *sheet, FILE *out)
{
	for (size_t line = 0; line < 2; line++) {
		/* Spaces are owed until some text follows, so that no line ends in one. */
		int owed = line == 0 ? 0 : HOST_COLUMNS + 1 + OS_COLUMNS;

		if (line == 0)
			fprintf(out, "%-*s %*s", HOST_COLUMNS, "Host", OS_COLUMNS, "OS");
		for (const struct heading *column = sheet->columns; column->test != NULL;
		     column++) {
			owed += 1 + FIGURE_COLUMNS;
			if (column->lines[line][0] != '\0')
				owed -= fprintf(out, "%*s", owed, column->lines[line]);
		}
		fputc('\n', out);
	}
	print_rule(HOST_COLUMNS, out);
	fputc(' ', out);
	print_rule(OS_COLUMNS, out);
	for (const struct heading *column = sheet->columns; column->test != NULL; column++) {
		fputc(' ', out);
		print_rule(FIGURE_COLUMNS, out);
	}
	fputc('\n', out);
}

/* In ASCII, so that cutting it to its column splits no character. */
static char *ascii_fact(const struct run *run, const char *name)
{
	char *const text = text_copy(run_fact_or(run, name, "unknown"));

	for (char *letter = text; *letter != '\0'; letter++)
		if (*letter <= ' ' || *letter > '~')
			*letter = '?';
	return text;
}

static uint64_t fewest_copies(const struct report *report)
{
	const struct table *const table = report_table_after(report, 0);

	return table != NULL ? table->section->copies : 0;
}

static const struct result *figure_for(const struct report *report, const struct heading *column)
{
	const struct result *const result =
		report_result(report, fewest_copies(report), column->test);

	return result != NULL && result_is_measured(result) ? result : NULL;
}

static void print_row(const struct sheet *sheet, const struct report *report, FILE *out)
{
	char *const host = ascii_fact(report->run, "host");
	char *const name = ascii_fact(report->run, "os");
	char *const kernel = ascii_fact(report->run, "kernel");
	char *const system = text_format("%s %s", name, kernel);

	fprintf(out, "%-*.*s %*.*s", HOST_COLUMNS, HOST_COLUMNS, host, OS_COLUMNS, OS_COLUMNS,
		system);
	for (const struct heading *column = sheet->columns; column->test != NULL; column++) {
		const struct result *const result = figure_for(report, column);
		char *const figure =
			result != NULL ? plain_figure(result->summary.rate) : text_copy("-");

		fprintf(out, " %*s", FIGURE_COLUMNS, figure);
		free(figure);
	}
	fputc('\n', out);
	free(host);
	free(name);
	free(kernel);
	free(system);
}

static void print_remark(const struct report *report, const char *about, const char *text,
			 FILE *out)
{
	print_and_free(BULLET,
		       text_format("%s: %s%s%s", run_title(report->run), about,
				   about[0] != '\0' ? ": " : "", text),
		       out);
}

/* Why each dash is there, and what else a row does not show. */
static void print_remarks(const struct report *report, FILE *out)
{
	const struct table *const table = report_table(report, fewest_copies(report));
	bool any_figure = false;

	for (size_t i = 0; i < COUNT_OF(SHEETS); i++)
		for (const struct heading *column = SHEETS[i].columns; column->test != NULL;
		     column++)
			any_figure |= figure_for(report, column) != NULL;
	if (!any_figure)
		print_remark(report, "", "it has no result of the suite lmbench.", out);
	if (report->run->kind.caveat != NULL)
		print_remark(report, "", report->run->kind.caveat, out);
	if (table != NULL && table->section->copies > 1)
		print_remark(report, "", "its row is of several copies, whose bandwidths add up.",
			     out);
	for (size_t i = 0; table != NULL && i < report->run->test_count; i++) {
		const struct series *const series = table->results[i].series;
		const char *const reason =
			series->failure != NULL ? series->failure : series->skipped;

		if (reason != NULL && reason[0] != '\0')
			print_remark(report, table->results[i].test->name, reason, out);
	}
}

static void render_lmbench(struct report *const *reports, size_t count, struct output *output)
{
	FILE *const out = output->file;

	for (size_t i = 0; i < count; i++)
		if (is_count(&reports[i]->run->kind))
			error_set(&output->error, "%s holds %s, and lmbench's tables are of times",
				  reports[i]->run->path, reports[i]->run->kind.figures);
	if (error_is_set(&output->error))
		return;
	print_title("kindex " KINDEX_VERSION ", in the tables of the lmbench 1.0 summary", out);
	for (size_t sheet = 0; sheet < COUNT_OF(SHEETS); sheet++) {
		print_title(SHEETS[sheet].title, out);
		print_headings(&SHEETS[sheet], out);
		for (size_t i = 0; i < count; i++)
			print_row(&SHEETS[sheet], reports[i], out);
	}
	fputc('\n', out);
	for (size_t i = 0; i < count; i++)
		print_remarks(reports[i], out);
}

const struct format LMBENCH_FORMAT = {
	.name = "lmbench",
	.reports = render_lmbench,
};
