/* A flame graph, with its root at the top. Where there are two sides, a frame is as wide as on the
 * side where it is wider, and its colour is the change of its own count. */
#include "render/html/page.h"

#include "render/where.h"

#include <math.h>
#include <stdlib.h>

enum { FRAME_HEIGHT = 17 };

/* Narrower frames cannot be seen or pointed at. */
static const double NARROWEST_SHARE = 0.002;

struct frame_place {
	double width;
	double left;
	double next_left; /* for its next child */
};

static struct frame_place *lay_out(const struct paths *paths)
{
	const struct call_tree *const tree = &paths->tree;
	struct frame_place *const places = allocate(tree->count, sizeof *places);

	for (size_t i = tree->count; i-- > 1;) {
		struct frame_place *const parent = &places[tree->calls[i].parent];

		places[i].width += fmax(paths->own[i][OLD], paths->own[i][NEW]);
		parent->width += places[i].width;
	}
	for (size_t i = 1; i < tree->count; i++) {
		places[i].left = places[i].next_left = places[tree->calls[i].parent].next_left;
		places[tree->calls[i].parent].next_left += places[i].width;
	}
	return places;
}

static char *frame_title(const char *name, const double own[SIDES], const double inclusive[SIDES],
			 bool has_old_side)
{
	char *const figures[] = {count_figure(own[NEW]), count_difference(difference_of(own)),
				 count_figure(inclusive[NEW]),
				 count_difference(difference_of(inclusive))};
	char *const title =
		has_old_side
			? text_format("%s: own %s (%s), with callees %s (%s)", name, figures[0],
				      figures[1], figures[2], figures[3])
			: text_format("%s: own %s, with callees %s", name, figures[0], figures[2]);

	for (size_t i = 0; i < COUNT_OF(figures); i++)
		free(figures[i]);
	return title;
}

void print_flame_graph(const struct paths *paths, bool has_old_side, FILE *out)
{
	const struct call_tree *const tree = &paths->tree;
	struct frame_place *const places = lay_out(paths);
	double(*const inclusive)[SIDES] = paths_inclusive(paths);
	const double whole = places[CALL_ROOT].width;
	double largest = 0;
	size_t deepest = 0;

	for (size_t i = 1; i < tree->count; i++) {
		largest = fmax(largest, fabs(difference_of(paths->own[i])));
		if (places[i].width > NARROWEST_SHARE * whole && tree->calls[i].depth > deepest)
			deepest = tree->calls[i].depth;
	}
	fprintf(out,
		"<svg class=\"flame\" role=\"img\" aria-label=\"Flame graph\" height=\"%zu\">\n",
		deepest * FRAME_HEIGHT);
	for (size_t i = 1; i < tree->count; i++) {
		const double change = largest > 0 ? difference_of(paths->own[i]) / largest : 0;

		if (places[i].width <= NARROWEST_SHARE * whole)
			continue;
		fprintf(out, "<svg x=\"%.4f%%\" y=\"%zu\" width=\"%.4f%%\" height=\"%d\">",
			100 * places[i].left / whole, (tree->calls[i].depth - 1) * FRAME_HEIGHT,
			100 * places[i].width / whole, FRAME_HEIGHT);
		page_take(
			"title",
			frame_title(tree->calls[i].name, paths->own[i], inclusive[i], has_old_side),
			out);
		fprintf(out,
			"<rect class=\"band\" width=\"100%%\" height=\"100%%\"/><rect class=\"%s\" "
			"width=\"100%%\" height=\"100%%\" fill-opacity=\"%.2f\"/>",
			has_old_side && change > 0 ? "grew" : "bar", 0.6 * sqrt(fabs(change)));
		page_element("text x=\"3\" y=\"12\"", tree->calls[i].name, out);
		fputs("</svg>\n", out);
	}
	fputs("</svg>\n", out);
	free(places);
	free(inclusive);
}

/* Zooms and searches. It has no less-than sign and no ampersand, so that a page stays XML. */
static const char SCRIPT[] =
	"for(const graph of document.querySelectorAll('.flame')){\n"
	"const "
	"bar=document.createElement('p'),add=tag=>bar.appendChild(document.createElement(tag));\n"
	"const search=add('input'),reset=add('button'),status=add('span');\n"
	"const "
	"frames=[...graph.children].map(node=>({node,name:node.querySelector('text').textContent."
	"toLowerCase(),\n"
	"left:parseFloat(node.getAttribute('x')),width:parseFloat(node.getAttribute('width'))}));\n"
	"const zoom=to=>{for(const frame of frames){\n"
	"const "
	"left=Math.max(frame.left,to.left),width=Math.min(frame.left+frame.width,to.left+to.width)-"
	"left;\n"
	"frame.node.style.display=width>0.001?'':'none';\n"
	"frame.node.setAttribute('x',100*(left-to.left)/to.width+'%');\n"
	"frame.node.setAttribute('width',100*Math.max(width,0)/to.width+'%')}};\n"
	"search.type='search';search.placeholder=search.ariaLabel='Find a function';\n"
	"search.oninput=()=>{const wanted=search.value.trim().toLowerCase();let share=0,end=0;\n"
	"const "
	"found=frames.filter(frame=>frame.node.classList.toggle('found',wanted?frame.name.includes("
	"wanted):false));\n"
	"for(const frame of found.sort((a,b)=>a.left-b.left)){\n"
	"share+=Math.max(frame.left+frame.width-Math.max(frame.left,end),0);end=Math.max(end,frame."
	"left+frame.width)}\n"
	"status.textContent=wanted?'Found: '+found.length+', in '+share.toFixed(1)+'% of the "
	"graph.':'Click a frame to zoom.'};\n"
	"reset.textContent='Zoom out';reset.onclick=()=>zoom({left:0,width:100});\n"
	"for(const frame of frames)frame.node.onclick=()=>zoom(frame);\n"
	"search.oninput();graph.classList.add('zooms');graph.before(bar)}\n";

void print_flame_script(FILE *out)
{
	fprintf(out, "<script>%s</script>\n", SCRIPT);
}
