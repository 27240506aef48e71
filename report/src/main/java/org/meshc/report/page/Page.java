package org.meshc.report.page;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.meshc.engine.run.Illustrator;
import org.meshc.report.chart.Artwork;
import org.meshc.report.chart.Ink;
import org.meshc.report.drawing.Ellipsis;
import org.meshc.report.drawing.Svg;
import org.meshc.report.drawing.TextMetrics;
import org.meshc.report.text.TextTable;
import org.meshc.runtime.io.Resource;
import org.meshc.runtime.text.Decimals;

/** Renders chapters as HTML. Every string is escaped, so users' names stay text. */
final class Page {

    private static final int MAX_ROWS = 1000;
    private static final int MAX_CELL_LENGTH = 200;

    /** A cell with more letters than this wraps, and so needs no more room. */
    private static final int MAX_UNWRAPPED = 20;

    /**
     * The sections about one circuit, bench, study or point.
     *
     * @param title empty where the page has nothing else to tell it from
     * @param prefix begins the names of its figures' files
     * @param open whether it is unfolded when the page opens
     */
    record Chapter(String title, String prefix, boolean open, List<Section> sections) {}

    private final StringBuilder html = new StringBuilder();
    private final Map<String, String> figures;
    private final Set<Integer> tableWidths = new TreeSet<>();

    private Page(Map<String, String> figures) {
        this.figures = figures;
    }

    /** Also adds the SVG of each figure to a map, by its path from the output folder. */
    static String of(String title, List<Chapter> chapters, Map<String, String> figures) {
        Page body = new Page(figures);
        body.html.append("<header>\n");
        body.element("h1", title);
        body.html.append("<button id=\"theme\" type=\"button\" hidden>Light or dark</button>\n</header>\n<main>\n");
        chapters.forEach(body::chapter);
        body.html.append("</main>\n");
        String version = Objects.requireNonNullElse(Page.class.getPackage().getImplementationVersion(), "");
        body.element("footer", ("Made by meshc " + version).strip() + ".");
        StringBuilder style = new StringBuilder(Resource.text(Page.class, "report.css") + Ink.styleSheet());
        body.tableWidths.forEach(ems -> style.append(cards(ems)));
        StringBuilder script = new StringBuilder();
        List.of("page.js", "chip.js", "chart.js")
                .forEach(name -> Resource.text(Page.class, name)
                        .lines()
                        .map(String::strip)
                        .forEach(line -> script.append(line).append('\n')));
        return """
                <!DOCTYPE html>
                <html lang="en">
                <head>
                <meta charset="utf-8">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
                <link rel="icon" href="data:,">
                <meta name="generator" content="meshc">
                <title>%s</title>
                <style>
                %s</style>
                </head>
                <body>
                %s<div id="tip" role="status" hidden></div>
                <script>
                "use strict";
                %s</script>
                </body>
                </html>
                """.formatted(Svg.escaped(title), style, body.html, script);
    }

    /** The CSS that turns each row of a table into a card of labelled cells, where fewer ems than these are free. */
    private static String cards(int ems) {
        return """
            @container (width < %1$sem) {
              .needs-%1$s tr { display: grid; grid-template-columns: repeat(auto-fill, minmax(11em, 1fr)); padding: 4px; border-bottom: 1px solid var(--rule); }
              .needs-%1$s :is(th, td) { padding: 2px 8px 2px 0; border: 0; text-align: left; white-space: normal; overflow-wrap: anywhere; }
              .needs-%1$s td::before { content: attr(data-label); display: block; color: var(--faint); font-size: 0.9em; }
              .needs-%1$s:has([data-label]) thead { display: none; }
            }
            """.formatted(ems);
    }

    private void chapter(Chapter chapter) {
        boolean titled = !chapter.title().isEmpty();
        if (titled) {
            html.append(chapter.open() ? "<details open>\n" : "<details>\n");
            element("summary", Ellipsis.to(chapter.title(), MAX_CELL_LENGTH));
        }
        for (Section section : chapter.sections()) {
            if (!section.blocks().isEmpty()) {
                html.append("<section>\n");
                if (!section.title().isEmpty()) {
                    element("h2", section.title());
                }
                section.blocks().forEach(block -> block(block, chapter));
                html.append("</section>\n");
            }
        }
        html.append(titled ? "</details>\n" : "");
    }

    private void block(PageBlock block, Chapter chapter) {
        if (block instanceof PageBlock.Figure figure) {
            figure(figure, Illustrator.FIGURES + "/" + chapter.prefix() + figure.name() + ".svg");
        } else if (block instanceof PageBlock.Choice choice) {
            html.append("<div class=\"choice\">\n<label hidden>")
                    .append(Svg.escaped(choice.label()))
                    .append(" <select>\n");
            choice.figures().keySet().forEach(name -> element("option", Ellipsis.to(name, MAX_CELL_LENGTH)));
            html.append("</select></label>\n");
            choice.figures().values().forEach(figure -> block(figure, chapter));
            html.append("</div>\n");
        } else if (block instanceof PageBlock.Table table) {
            table(table);
        } else if (block instanceof PageBlock.Folded folded) {
            html.append("<details class=\"folded\">\n");
            element("summary", folded.title());
            table(folded.table());
            html.append("</details>\n");
        } else if (block instanceof PageBlock.Headlines headlines) {
            html.append("<dl>\n");
            headlines.figures().forEach((name, value) -> {
                html.append("<div>");
                element("dt", name);
                element("dd", Numbers.typeset(value));
                html.append("</div>\n");
            });
            html.append("</dl>\n");
        } else if (block instanceof PageBlock.Note note) {
            element("p", note.text());
        } else if (block instanceof PageBlock.Listing listing) {
            element("pre", listing.text().replace("\t", "  "));
        }
    }

    private void figure(PageBlock.Figure figure, String file) {
        Artwork art = figure.art();
        figures.put(file, art.svg());
        String samples = art.samples().isEmpty() ? "" : " data-plot=\"" + Svg.escaped(art.samples()) + "\"";
        html.append(art.wide() ? "<figure class=\"wide\">\n" : "<figure>\n");
        html.append("<div class=\"art\"" + samples + ">" + art.svg() + art.narrowSvg() + "</div>\n<figcaption>");
        element("b", figure.title() + ".");
        element("span", figure.caption());
        html.append("<a download href=\"").append(Svg.escaped(file)).append("\">SVG</a></figcaption>\n</figure>\n");
    }

    private void table(PageBlock.Table table) {
        List<String> header = table.text().header();
        List<List<String>> rows = table.text().rows().stream().limit(MAX_ROWS).toList();
        int ems = emsNeeded(header, rows);
        tableWidths.add(ems);
        html.append("<div class=\"table\" tabindex=\"0\"><table class=\"needs-" + ems + "\">\n<thead>");
        row("th", header, false);
        html.append("</thead>\n<tbody>\n");
        for (int index = 0; index < rows.size(); index++) {
            List<String> cells = rows.get(index);
            Stream<String> values = cells.stream().skip(1).map(Numbers::typeset);
            row("td", TextTable.row(cells.get(0), values), index == table.marked());
        }
        html.append("</tbody></table></div>\n");
        int total = table.text().rows().size();
        if (total > MAX_ROWS) {
            String share = Decimals.whole(MAX_ROWS) + " of " + Decimals.whole(total);
            element("p", "These are the first " + share + " rows; " + table.source() + " has them all.");
        }
    }

    /** A generous estimate of the minimum width, in any usual font. Headers wrap between their words. */
    private static int emsNeeded(List<String> header, List<List<String>> rows) {
        double ems = header.size();
        for (int column = 0; column < header.size(); column++) {
            double widest = widestWord(header.get(column));
            for (List<String> row : rows) {
                String cell = Ellipsis.to(row.get(column), MAX_CELL_LENGTH);
                widest =
                        Math.max(widest, cell.length() > MAX_UNWRAPPED ? widestWord(cell) : TextMetrics.width(cell, 1));
            }
            ems += 1.15 * widest;
        }
        return 2 * (int) Math.ceil(ems / 2);
    }

    private static double widestWord(String text) {
        return Arrays.stream(text.split(" ", -1))
                .mapToDouble(word -> TextMetrics.width(word, 1))
                .max()
                .orElse(0);
    }

    private void row(String tag, List<String> cells, boolean marked) {
        html.append(marked ? "<tr class=\"marked\">" : "<tr>");
        for (String cell : cells) {
            String text = Ellipsis.to(cell, MAX_CELL_LENGTH);
            String style = text.length() > MAX_UNWRAPPED ? " class=\"long\"" : "";
            html.append("<" + tag + style + ">" + Svg.escaped(text) + "</" + tag + ">");
        }
        html.append("</tr>\n");
    }

    private void element(String tag, String text) {
        html.append("<" + tag + ">" + Svg.escaped(text) + "</" + tag + ">\n");
    }
}
