/* The options that say how a result is shown. */
#include "cli/command.h"

#include "base/files.h"
#include "base/text.h"
#include "render/words.h"

#include <unistd.h>

const struct option BASELINE_OPTION = {"--baseline", "B",
				       .help = "a name, file, run or index.base (default: george)"};
const struct option FORMAT_OPTION = {"--format", "F",
				     .help = "text (the default), or another of those below"};
const struct option BRIEF_OPTION = {"-b", .help = "a brief description of the machine"};
const struct option VERBOSE_OPTION = {
	"-v", .help = "every row, column and note, and all that is known of the machine"};

const struct format *format_of(const struct arguments *arguments)
{
	const struct format *format = &TEXT_FORMAT;

	for (size_t i = 0; i < arguments->given_count; i++) {
		if (!text_equal(arguments->given[i].name, FORMAT_OPTION.name))
			continue;
		format = format_named(arguments->given[i].text);
		if (format == NULL)
			die("--format takes %s, not '%s'", format_names(CONTENT_NONE),
			    arguments->given[i].text);
	}
	if (option_given(arguments, &BRIEF_OPTION) != NULL &&
	    option_given(arguments, &VERBOSE_OPTION) != NULL)
		complain("-b and -v overrule each other, and the later one holds");
	if (!format_suits(format, arguments->command->content))
		die("--format %s does not go with %s", format->name,
		    command_title(arguments->command));
	return format;
}

struct output output_to(FILE *file, const struct job *job)
{
	const struct given_option *const brief = option_given(job->arguments, &BRIEF_OPTION);
	const struct given_option *const full = option_given(job->arguments, &VERBOSE_OPTION);

	struct output output = {file, .detail = brief != NULL ? DETAIL_BRIEF : DETAIL_USUAL};

	/* The later one wins. */
	if (full != NULL && (brief == NULL || full > brief))
		output.detail = DETAIL_FULL;
	output.has_colour = isatty(fileno(file)) && environment_text("NO_COLOR") == NULL &&
			    !text_equal(environment_text("TERM"), "dumb");
	return output;
}

void print_profile(struct profile_report report, const struct job *job)
{
	struct output output = output_to(stdout, job);

	result_is_printed();
	job->format->profile(&report, &output);
	die_on(&output.error);
	profile_report_free(&report);
}

void complain_of(const struct notes *notes, const char *prefix)
{
	struct words sentences = notes_words(notes);

	for (size_t i = 0; i < sentences.count; i++)
		complain("%s%s", prefix, sentences.list[i]);
	words_free(&sentences);
}
