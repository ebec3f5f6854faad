/* What a counted run records of its kernel's code. */
#include "measure/schedule/internal.h"

#include "base/text.h"
#include "measure/target/image.h"

#include <stdlib.h>

static uint64_t address_of(const struct symbols *symbols, const char *name)
{
	for (size_t i = 0; i < symbols->count; i++)
		if (text_equal(symbols->items[i].name, name))
			return symbols->items[i].address;
	return 0;
}

void code_write_head(struct side *side)
{
	const struct plugin *const plugin = side->link->plugin;
	struct symbols symbols = plugin_symbols(plugin, link_fact(side->link, SYMBOLS_FACT));
	struct kernel_code code = image_code(side->target->operands.list[0], &symbols);
	char *const build_id = plugin->vmlinux != NULL ? image_build_id(plugin->vmlinux) : NULL;

	code_write_functions(&code, &side->file);
	if (build_id != NULL && text_equal(build_id, side->build_id) && symbols.count > 0)
		side->line_tables =
			line_tables_open(plugin->vmlinux, address_of(&symbols, "start_kernel"));
	else if (plugin->vmlinux != NULL)
		complain("there will be no source lines, since %s may be of another build: %s",
			 plugin->vmlinux,
			 side->build_id != NULL
				 ? "the kernel has another build id"
				 : "the kernel tells no build id (it needs CONFIG_SYSFS)");
	free(build_id);
	code_free(&code);
	symbols_free(&symbols);
}

static void forget_addresses(struct call_tree *tree)
{
	tree->site_count = 0;
	for (enum sharing_kind kind = 0; kind < SHARING_KINDS; kind++)
		for (size_t i = 0; i < tree->shared[kind].count; i++)
			tree->shared[kind].items[i].at = 0;
}

static void write_entered(struct words *functions, const char *test, struct side *side)
{
	code_write_entered(functions, test, &side->file);
	words_free(functions);
	*functions = (struct words){0};
}

bool code_write_trees(struct side *side)
{
	struct call_tree **const trees = allocate(side->catalog.count, sizeof(struct call_tree *));

	for (size_t i = 0; i < side->catalog.count; i++)
		trees[i] = &side->tests[i].tree;
	if (side->line_tables != NULL &&
	    !line_tables_resolve(side->line_tables, trees, side->catalog.count))
		link_fail_by_us(side->link, text_format("addr2line could not read %s",
							side->link->plugin->vmlinux));
	if (side->line_tables != NULL)
		line_tables_write_places(side->line_tables, &side->file);
	write_entered(&side->link->plugin->booted, NULL, side);
	for (size_t i = 0; i < side->catalog.count; i++) {
		write_entered(&side->tests[i].entered, side->tests[i].agent_name, side);
		if (side->line_tables == NULL)
			forget_addresses(trees[i]);
		code_write_sites(trees[i], &side->file);
		if (trees[i]->slices > 0)
			call_tree_write(trees[i], side->tests[i].name, &side->file);
		call_tree_free(trees[i]);
	}
	free(trees);
	return side->link->failure == NULL;
}
