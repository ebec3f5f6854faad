#include "render/html/page.h"

#include "base/base.h"
#include "render/words.h"

#include <stdlib.h>
#include <string.h>

/* Blue and orange, which every common kind of colour blindness tells apart; shapes and words say
 * the same. */
static const char STYLE[] =
	":root{color-scheme:light "
	"dark;--ink:#1c2127;--dim:#59636e;--rule:#d4d9df;--paper:#fff;--band:#e6eaee;--blue:#"
	"0b62b8;--orange:#b85200;--found:#f5dc50}\n"
	"@media(prefers-color-scheme:dark){:root{--ink:#e6eaee;--dim:#a3adb8;--rule:#39414a;--"
	"paper:#14181c;--band:#2b323a;--blue:#6cb4ff;--orange:#ffa552;--found:#6b5a00}}\n"
	"body{font:15px/1.45 "
	"system-ui,sans-serif;color:var(--ink);background:var(--paper);max-width:68rem;margin:0 "
	"auto;padding:1rem;overflow-wrap:break-word}\n"
	"h1{font-size:1.5rem;margin:.4rem 0}h2{font-size:1.2rem;margin:1.8rem 0 "
	".4rem}h3{font-size:1rem;margin:1.2rem 0 .3rem}\n"
	"p{margin:.3rem "
	"0}ul{padding-left:1.2rem}.dim,footer,ul{color:var(--dim)}footer{margin-top:2rem}\n"
	"table{border-collapse:collapse}td,th{text-align:left;vertical-align:top;padding:.2rem "
	"1rem .2rem 0;border-top:1px solid var(--rule)}\n"
	"tr>:first-child{min-width:7rem}.row,.facts tr>*{overflow-wrap:anywhere}.series "
	"tr>:last-child{width:45%}.counts{display:block;overflow-x:auto}\n"
	"@media(max-width:52rem){.series tr{display:flex;flex-wrap:wrap;border-top:1px solid "
	"var(--rule)}.series tr>*{border:0;overflow-wrap:anywhere}.series "
	"tr>:last-child{width:100%}.series tr:first-child{display:none}}\n"
	".scores{display:flex;flex-wrap:wrap;gap:0 2.5rem;margin:.8rem 0}.scores "
	"b{display:block;font-size:2.4rem;line-height:1.1}\n"
	".warning{border-left:4px solid var(--orange);padding-left:.7rem;margin:.6rem 0}\n"
	".row{display:grid;grid-template-columns:17rem 1fr 21rem;gap:0 "
	"1rem;align-items:center;border-top:1px solid var(--rule);padding:.15rem 0}\n"
	".row>svg{width:100%;height:24px;overflow:visible}.figures{text-align:right;font-variant-"
	"numeric:tabular-nums}\n"
	"@media(max-width:52rem){.row{grid-template-columns:1fr}.row>svg{order:1}.figures{text-"
	"align:left}}\n"
	".charts{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(20rem,100%),1fr));"
	"gap:.8rem 1.2rem}\n"
	"figure{margin:0}figcaption{font-weight:600}figure svg{display:block;width:100%}\n"
	"svg text{font-size:11px;fill:var(--dim)}svg path,svg line{fill:none}\n"
	".grid{stroke:var(--rule)}.zero{stroke:var(--dim)}.guide{stroke:var(--dim);stroke-"
	"dasharray:4 3}.band{fill:var(--band)}\n"
	".dashed{stroke:var(--ink);stroke-width:1.5;stroke-dasharray:4 3}"
	".bar{fill:var(--blue)}.line{stroke:var(--blue);stroke-width:1.5}.level{stroke:var(--ink);"
	"stroke-width:1.5}\n"
	".dots{stroke:var(--blue);stroke-width:3.5;stroke-linecap:round;opacity:.8}.crosses{stroke:"
	"var(--orange)}\n"
	".step{stroke:var(--orange);stroke-width:1.5}svg "
	".size{fill:var(--orange);font-weight:700;paint-order:stroke;stroke:var(--paper);stroke-"
	"width:3}\n"
	".slower,.cross{color:var(--orange)}.faster,.dot{color:var(--blue)}.inconclusive{color:var("
	"--dim)}\n"
	".reach{stroke:currentColor;stroke-width:2.5}circle{fill:currentColor;stroke:currentColor;"
	"stroke-width:2}.inconclusive circle{fill:var(--paper)}\n"
	"svg .cut{fill:currentColor;font-size:16px}\n"
	".counts tr>*+*{text-align:right;white-space:nowrap;font-variant-numeric:tabular-nums}\n"
	".diff{display:block;overflow-x:auto;font:13px/1.35 ui-monospace,monospace}.diff "
	"tr>td{border:0;min-width:0;padding:0 .8rem 0 0;white-space:pre}\n"
	".added{background:var(--band)}.removed>:last-child{text-decoration:line-through}.untested{"
	"color:var(--orange);font-weight:700}\n"
	".flame{display:block;width:100%;margin:.6rem 0}.flame rect{stroke:var(--paper)}.flame "
	"text{fill:var(--ink)}.grew{fill:var(--orange)}\n"
	".flame .found rect{fill:var(--found);fill-opacity:1}.zooms "
	"svg{cursor:pointer}input,button{font:inherit;margin-right:.6rem}\n";

void page_begin(const char *title, FILE *out)
{
	fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\"/>\n"
	      "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\"/>\n"
	      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none';style-src "
	      "'unsafe-inline';script-src '" FLAME_SCRIPT_HASH "'\"/>\n",
	      out);
	page_take("title", text_format("%s - kindex", title), out);
	fprintf(out, "<style>\n%s</style>\n</head>\n<body>\n", STYLE);
}

void page_end(FILE *out)
{
	fputs("<footer>kindex " KINDEX_VERSION "</footer>\n</body>\n</html>\n", out);
}

void page_element(const char *tag, const char *text, FILE *out)
{
	fprintf(out, "<%s>", tag);
	print_markup_text(text, out);
	fprintf(out, "</%.*s>\n", (int)strcspn(tag, " "), tag);
}

void page_take(const char *tag, char *text, FILE *out)
{
	page_element(tag, text, out);
	free(text);
}

void page_list(struct words items, FILE *out)
{
	for (size_t i = 0; i < items.count; i++) {
		fputs(i == 0 ? "<ul>\n" : "", out);
		page_element("li", items.list[i], out);
		fputs(i + 1 == items.count ? "</ul>\n" : "", out);
	}
	words_free(&items);
}

void page_notes(const struct notes *notes, FILE *out)
{
	page_list(notes_words(notes), out);
}

void page_warnings(struct words warnings, FILE *out)
{
	for (size_t i = 0; i < warnings.count; i++)
		page_take("p class=\"warning\"", text_format(WARNING_LEAD "%s", warnings.list[i]),
			  out);
	words_free(&warnings);
}

void render_failure_html(const struct words *complaints, struct output *output)
{
	page_begin("failed", output->file);
	page_element("h1 class=\"slower\"", "The measurement failed", output->file);
	for (size_t i = 0; i < complaints->count; i++)
		page_element("p", complaints->list[i], output->file);
	page_end(output->file);
}
