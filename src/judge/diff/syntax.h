/* What each line of a C file is, as far as that shows without the preprocessor. */
#ifndef KINDEX_JUDGE_DIFF_SYNTAX_H
#define KINDEX_JUDGE_DIFF_SYNTAX_H

#include "judge/sides.h"

enum line_kind {
	LINE_BLANK,     /* or a comment, or part of a document */
	LINE_BRACE,     /* and nothing else */
	LINE_SIGNATURE, /* of a function */
	LINE_STATEMENT,
	LINE_DECLARATION, /* a prototype, an #include or an export, which has no code of its own */
	/* The rest acts through the code that is built from it. */
	LINE_MACRO,
	LINE_DATA,      /* a type or a variable */
	LINE_CONDITION, /* #if and its kin */
	LINE_FOREIGN,   /* of a file that is not C */
};

enum reach { REACH_UNKNOWN, REACH_RAN, REACH_NOT_RUN, REACH_NOT_BUILT, REACHES };

struct diff_line {
	char sign;               /* +, - or a space */
	uint32_t numbers[SIDES]; /* on a side that lacks it, that of the next line */
	char *text;
	enum line_kind kind;
	bool is_changed;      /* as code, and not only in its comments and spaces */
	bool continues;       /* the statement of the line before */
	const char *function; /* or NULL */
	const char *lacking;  /* the option for which an #if leaves it out, or NULL */
	/* coverage.c fills in the rest. */
	enum reach reach;
	double cost; /* instructions a loop, with all that it calls, in the test where its share is
			largest */
	const char *test; /* that one, or NULL */
};

static inline bool line_is_on(const struct diff_line *line, int side)
{
	return line->sign != (side == OLD ? '+' : '-');
}

static inline bool line_is_in_function(const struct diff_line *line)
{
	return line->kind == LINE_SIGNATURE || line->kind == LINE_STATEMENT;
}

/* Adds every word of the line that could be a name in C. */
void line_add_names(const struct diff_line *line, struct words *names);

/* Fills in the lines of one side, with texts that `names` keeps. Gives each one's tokens, and NULL
 * for the other side's lines. */
char **read_syntax(struct diff_line *lines, size_t count, int side, const struct words *config,
		   struct words *names);

#endif
