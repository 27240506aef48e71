package org.meshc.cli.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.meshc.runtime.io.Json;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ReportInBrowserTest {
    private static final String SPECTRUM = "figure:has(a[download='spectrum.svg'])";
    private static final String CHIP = "figure:has(.meshc-chip)";

    /** The printed part of an A4 sheet, in pixels. */
    private static final int SHEET_WIDTH = 700;

    private @Nullable Browser running;
    private Path imperfectStudy = Path.of("");

    private Browser open(Path page, int width, String scheme) throws Exception {
        Browser browser = Objects.requireNonNull(running);
        browser.open(page, width, scheme);
        return browser;
    }

    @BeforeAll
    void start(@TempDir Path profile, @TempDir Path folder) throws Exception {
        running = Browser.start(profile);
        imperfectStudy = Programs.report(folder, Programs.IMPERFECT_STUDY);
    }

    @AfterAll
    void quit() {
        if (running != null) {
            running.quit();
        }
    }

    @Test
    void pointingAtACellGivesItsRolePhasesAndPower(@TempDir Path folder) throws Exception {
        Browser browser = open(Programs.report(folder, Programs.CHIP_RING), 1100, "light");
        assertThat(browser.evaluate("tip.hidden")).isEqualTo("true");

        // The thetas are ± acos √0.2. Cell 29 lies behind 6 dB at the fibre and 0.5 dB in one cell.
        browser.pointAt("[data-cell='30'] .body");
        assertThat(browser.evaluate("tip.checkVisibility()")).isEqualTo("true");
        assertThat(browser.evaluate("tip.innerText"))
                .contains("cell 30", "fixed", "θ1 1.107 rad", "θ2 5.176 rad", "coupling 0.2,", " dBm");
        browser.pointAt("[data-cell='29'] .body");
        assertThat(browser.evaluate("tip.innerText")).contains("cell 29", "fixed", "power 3.5 dBm");
        browser.pointAt("[data-cell='0'] .body");
        assertThat(browser.evaluate("tip.innerText")).contains("cell 0", "dark");

        browser.pointAt("h1");
        assertThat(browser.evaluate("tip.hidden")).isEqualTo("true");
        assertThat(browser.complaints()).isEmpty();
    }

    @Test
    void aMenuChoosesTheStateThatIsDrawn(@TempDir Path folder) throws Exception {
        Browser browser = open(Programs.report(folder, """
param way = 0
circuit two for way in [0, 0.5, 1] {
  port a[2], b[2]
  c = cell(theta1 = pi * way, theta2 = 0)
  a -> c.in
  c.out -> b
}
"""), 1100, "light");
        String shown =
                "[...document.querySelectorAll('.choice .cell')].filter(cell => cell.checkVisibility()).map(cell => +cell.dataset.coupling).join()";

        assertThat(browser.evaluate(shown)).isEqualTo("1");
        browser.evaluate(
                "{ const menu = document.querySelector('select'); menu.value = 'way=0.5'; menu.dispatchEvent(new Event('change')); }");
        assertThat(browser.evaluate(shown)).isEqualTo("0.5");
        assertThat(browser.evaluate(
                        "document.querySelector(`figure:has(a[download='states-spectrum.svg'])`).textContent"))
                .contains("way=0.5", "way=1");
        assertThat(browser.complaints()).isEmpty();
    }

    @Test
    void thePageStandsAloneWithoutErrorsAndFitsAPhone(@TempDir Path folder) throws Exception {
        for (String program : List.of(Programs.CHIP_RING, Programs.LEARNER, Programs.BENCH_STUDY)) {
            Path alone = Files.move(Programs.report(folder, program), folder.resolve(program.length() + ".html"));
            Browser browser = open(alone, 360, "light");
            assertNothingCutOff(browser);

            assertThat(browser.evaluate("[...document.links].every(link => link.href.startsWith('blob:'))"))
                    .isEqualTo("true");
            assertThat(browser.complaints()).isEmpty();
            assertThat(browser.requests().stream().filter(url -> !url.startsWith("data:")))
                    .containsExactly(alone.toUri().toString());
        }
    }

    @Test
    void namesAndLabelsStayTextAndInsideTheirFigures(@TempDir Path folder) throws Exception {
        Browser browser =
                open(Programs.report(folder, Programs.LEARNER, "--vary", "tag=[\"<i>一</i>\", \"<u>\"]"), 1100, "light");
        assertThat(browser.evaluate("document.querySelectorAll('img, i, u, main script').length"))
                .isEqualTo("0");
        assertThat(browser.evaluate("document.querySelector('main').textContent"))
                .contains("<i>一</i>", "<b>x</b>", "</pre><img src=\"x.png\"");
        assertThat(browser.evaluate(
                                "[...document.querySelectorAll('svg text')].map(text => text.textContent).join('\\n')")
                        .lines())
                .containsAll(Programs.CLASSES);
        assertTextInsideFigures(browser);

        browser.evaluate("document.querySelector(`figure:has(a[download='study-accuracy.svg']) .art`).focus()");
        browser.press("Home");
        assertThat(browser.evaluate("tip.innerText")).startsWith("tag: ").contains("<i>一</i>");
        assertThat(browser.evaluate("tip.childElementCount")).isEqualTo("0");
        assertThat(browser.complaints()).isEmpty();
    }

    @Test
    void portNamesInWideLettersStayInsideTheDrawing(@TempDir Path folder) throws Exception {
        Browser browser = open(Programs.report(folder, Programs.WIDE_NAMES), 1100, "light");
        assertThat(browser.evaluate("document.querySelector('.meshc-chip').textContent"))
                .contains("WWWWMMMMWWWW", "光の出力ポートその一");
        assertTextInsideFigures(browser);
    }

    /** In whatever font this machine has for them, and in one of quite other proportions. */
    private static void assertTextInsideFigures(Browser browser) throws Exception {
        String outside = """
                [...document.querySelectorAll('svg text')].filter(text => {
                  const inner = text.getBoundingClientRect(), outer = text.ownerSVGElement.getBoundingClientRect();
                  return inner.left < outer.left || inner.right > outer.right || inner.top < outer.top || inner.bottom > outer.bottom;
                }).filter(text => text.checkVisibility()).map(text => text.textContent).join()""";
        assertThat(browser.evaluate(outside)).isEmpty();
        browser.evaluate("document.querySelectorAll('svg text').forEach(text => text.style.fontFamily = 'monospace')");
        assertThat(browser.evaluate(outside)).isEmpty();
    }

    @Test
    void pageChipAndChartsTurnDarkTogether(@TempDir Path folder) throws Exception {
        String backgrounds =
                "[getComputedStyle(document.body).backgroundColor, ...['.meshc-chip .paper', '.meshc-chart path']"
                        + ".map(selector => getComputedStyle(document.querySelector(selector)).fill)].join(';')";
        Browser browser = open(Programs.report(folder, Programs.CHIP_RING), 1100, "dark");
        assertThat(browser.evaluate(backgrounds))
                .isEqualTo(String.join(";", Collections.nCopies(3, "rgb(20, 23, 29)")));
        browser.evaluate("document.getElementById('theme').click()");
        assertThat(browser.evaluate(backgrounds))
                .isEqualTo(String.join(";", Collections.nCopies(3, "rgb(255, 255, 255)")));
    }

    /** The number after a label in the tip. */
    private static double reading(Browser browser, String label) throws Exception {
        String text = browser.evaluate("tip.innerText").replace('−', '-');
        Matcher number = Pattern.compile(Pattern.quote(label) + ": (-?[\\d.]+)").matcher(text);
        assertThat(number.find()).as(text).isTrue();
        return Double.parseDouble(number.group(1));
    }

    private static List<String> texts(Browser browser, String selector) throws Exception {
        return browser.evaluate(
                        "[...document.querySelectorAll(`" + selector + "`)].map(each => each.textContent).join('\\n')")
                .lines()
                .toList();
    }

    private static void click(Browser browser, String figure, String label) throws Exception {
        browser.evaluate("[...document.querySelectorAll(`" + figure
                + " button`)].find(button => button.checkVisibility() && button.textContent === '" + label
                + "').click()");
    }

    @Test
    void pointingNearADipGivesItsWavelengthAndLevelAndDraggingZooms(@TempDir Path folder) throws Exception {
        Browser browser = open(Programs.example(folder, "ring.mesh", "--sweep", "1540nm:1560nm:201"), 1100, "light");
        // The level is the closed form of an add-drop's through port on resonance.
        double line = Double.parseDouble(
                texts(browser, "table:has(tr:nth-child(2)) td").get(1));
        double amplitude = Math.pow(10, -3 * 2 * Math.PI * 10e-4 / 20) * Math.sqrt(0.95);
        double level = 20 * Math.log10((amplitude - Math.sqrt(0.9)) / (1 - amplitude * Math.sqrt(0.9)));
        List<String> whole = texts(browser, SPECTRUM + " text");

        Browser.Spot dip = browser.spot(SPECTRUM + " .area", (line - 1540) / 20, 0.3);
        browser.pointAt(dip.right(3));
        assertThat(reading(browser, "Wavelength")).isCloseTo(line, within(2e-4));
        assertThat(reading(browser, "input → through")).isCloseTo(level, within(0.011));

        browser.drag(dip.right(-20), dip.right(20));
        assertThat(texts(browser, SPECTRUM + " text"))
                .contains("1543.2", "input → through")
                .doesNotContain("1560");
        browser.pointAt(browser.spot(SPECTRUM + " .area", 0.5, 0.9));
        assertThat(reading(browser, "Wavelength")).isCloseTo(line, within(2e-4));
        browser.press("+");
        assertThat(texts(browser, SPECTRUM + " text")).contains("1543.30").doesNotContain("1543.2");
        assertTextInsideFigures(browser);

        click(browser, SPECTRUM, "Whole");
        assertThat(texts(browser, SPECTRUM + " text")).isEqualTo(whole);
        assertThat(browser.complaints()).isEmpty();
    }

    @Test
    void savedFiguresHaveWholeLabelsAndAreWhiteInADarkBrowser(@TempDir Path folder) throws Exception {
        Programs.example(folder, "notch.mesh", "--sweep", "1550.2nm:1550.4nm:401");
        Browser browser = open(folder.resolve("figures/spectrum.svg"), 1100, "dark");
        assertThat(texts(browser, "text")).contains("1550.20", "1550.40");
        assertTextInsideFigures(browser);
        for (String file : List.of("chip.svg", "figures/chip.svg", "figures/spectrum.svg")) {
            open(folder.resolve(file), 1100, "dark");
            assertThat(browser.evaluate("getComputedStyle(document.querySelector('.paper, path')).fill"))
                    .as(file)
                    .isEqualTo("rgb(255, 255, 255)");
        }
    }

    /** Nothing reaches past the page's edge, and nothing has to be scrolled sideways. */
    private static void assertNothingCutOff(Browser browser) throws Exception {
        assertThat(browser.evaluate("""
                [document.documentElement, ...document.querySelectorAll('.art, .table, pre')]
                  .filter(box => box.scrollWidth > box.clientWidth + 1 || box.getBoundingClientRect().right > innerWidth)
                  .map(box => box.textContent.slice(0, 60)).join()""")).isEmpty();
    }

    @Test
    void printShowsFoldedPointsEveryColumnAndAllOfAnEnlargedChip() throws Exception {
        Browser browser = open(imperfectStudy, 390, "dark");
        browser.settle();
        click(browser, CHIP, "Enlarge");
        assertThat(browser.evaluate("(art => art.scrollWidth > art.clientWidth)(document.querySelector('.enlarged'))"))
                .isEqualTo("true");

        browser.print(SHEET_WIDTH);
        assertNothingCutOff(browser);
        assertThat(browser.evaluate("""
                [...document.querySelectorAll('figure, .table, .art')]
                  .filter(box => !box.checkVisibility() || box.scrollHeight > box.clientHeight + 1).length""")).isEqualTo("0");
        assertThat(browser.evaluate("getComputedStyle(document.body).backgroundColor"))
                .isEqualTo("rgb(255, 255, 255)");

        browser.evaluate("dispatchEvent(new Event('afterprint'))");
        assertThat(texts(browser, "details[open] > summary")).hasSize(1);
    }

    /** Columns are broken by the same rules as sheets, and unlike sheets they can be measured. */
    @ParameterizedTest
    @ValueSource(ints = {760, 850, 940, 1030})
    void noPrintedHeadingPartsFromItsFigure(int sheetHeight) throws Exception {
        Browser browser = open(imperfectStudy, 1100, "light");
        browser.print(SHEET_WIDTH);
        browser.evaluate(
                "document.querySelector('main').style.cssText = 'columns: 1; column-fill: auto; column-gap: 0; height: "
                        + sheetHeight + "px'");
        String sheet =
                "const sheet = box => Math.floor((box.getBoundingClientRect().left + 2) / document.querySelector('main').clientWidth);";
        assertThat(Integer.parseInt(
                        browser.evaluate("{" + sheet + "sheet([...document.querySelectorAll('h2')].at(-1)) }")))
                .isGreaterThan(4);
        assertThat(browser.evaluate("{" + sheet + """
                [...document.querySelectorAll('section:has(> figure) > h2')]
                  .filter(heading => sheet(heading) !== sheet(heading.parentElement.querySelector('figure')))
                  .map(heading => heading.textContent).join() }""")).isEmpty();
    }

    @Test
    void aPhoneShowsWholeFiguresWithLegibleText(@TempDir Path folder) throws Exception {
        for (Path page : List.of(imperfectStudy, Programs.report(folder, Programs.CHIP_RING))) {
            Browser browser = open(page, 390, "light");
            browser.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)");
            browser.settle();
            assertNothingCutOff(browser);
            assertThat(Double.parseDouble(browser.evaluate("""
                    Math.min(...[...document.querySelectorAll('.meshc-chart')].filter(svg => svg.checkVisibility())
                      .map(svg => 12 * svg.getScreenCTM().a))""")))
                    .as("the least size of a label")
                    .isGreaterThan(9);
            assertThat(texts(browser, CHIP + " button:not([hidden])")).contains("Enlarge");
        }
    }

    @Test
    void theKeyboardAndTheTextReachEveryCellsRoleAndPhases(@TempDir Path folder) throws Exception {
        Browser browser = open(Programs.example(folder, "placed.mesh", "--set", "nodes=4"), 1100, "light");
        for (int presses = 0; presses < 5 && browser.evaluate("tip.hidden").equals("true"); presses++) {
            browser.press("Tab");
        }
        assertThat(browser.evaluate("tip.innerText")).startsWith("cell 0 ").contains("θ1", "θ2");
        browser.press("PageDown");
        browser.press("ArrowRight");
        assertThat(browser.evaluate("tip.innerText")).startsWith("cell 11 ");
        assertThat(browser.evaluate("document.querySelector('.chosen').dataset.cell"))
                .isEqualTo("11");
        browser.press("Tab");
        assertThat(browser.evaluate("tip.hidden")).isEqualTo("true");

        String laser = browser.evaluate("document.querySelector('.port.laser').dataset.port");
        String encoder = browser.evaluate(
                "[...document.querySelectorAll('.feature')].find(label => label.textContent === 'e0').parentElement.dataset.cell");
        assertThat(browser.evaluate("document.querySelector('main').innerText"))
                .contains("The laser is at port " + laser + ".", "The encoders are in cells " + encoder);
        assertThat(texts(browser, ".folded td:nth-child(2)")).contains("encoder e0", "encoder e3", "free");
        assertThat(
                        browser.evaluate(
                                "[...document.querySelectorAll('.folded tbody tr')].map(row => [0, 2, 3].map(at => +row.cells[at].textContent)).join()"))
                .isEqualTo(
                        browser.evaluate(
                                "[...document.querySelectorAll('.cell:not([data-role=unused])')].map(({dataset}) => [dataset.cell, +dataset.theta1, +dataset.theta2]).join()"));
    }

    @Test
    void theWorstDetectorIsMarked() throws Exception {
        Browser browser = open(imperfectStudy, 1100, "light");
        String table = "details[open] table:has(.marked) ";
        List<Double> ranges = texts(browser, table + "td:last-child").stream()
                .map(Double::valueOf)
                .toList();
        assertThat(ranges).hasSize(5).doesNotHaveDuplicates();
        assertThat(texts(browser, table + ".marked td:last-child"))
                .containsExactly(Collections.min(ranges).toString());
        assertThat(texts(browser, table + ".marked td:first-child").get(0)).endsWith("(worst)");
    }

    @Test
    void aStudyOfTwoParametersShowsTheImperfectChipsAndTheYield() throws Exception {
        Browser browser = open(imperfectStudy, 1100, "light");
        JsonNode last = Json.parse(Files.readString(imperfectStudy.resolveSibling("results.json")))
                .at("/results/3/imperfect_chips");
        Map<String, String> figures = Map.of(
                "study-ideal-readout", "/ideal_readout/accuracy/mean",
                "study-across-chips", "/across_chips/accuracy/mean",
                "study-retrained", "/retrained/accuracy/mean",
                "study-imperfect-yield", "/yield");
        for (Map.Entry<String, String> figure : figures.entrySet()) {
            browser.evaluate(
                    "document.querySelector(`figure:has(a[download='" + figure.getKey() + ".svg']) .art`).focus()");
            browser.press("End");
            assertThat(reading(browser, "nodes")).isEqualTo(5);
            assertThat(reading(browser, "phase_error = 0.6"))
                    .as(figure.getKey())
                    .isCloseTo(100 * last.at(figure.getValue()).asDouble(-1), within(0.1));
        }
    }

    @Test
    void aStudyOfRareClassesShowsBalancedAccuracyAndNoBandAboveAHundred(@TempDir Path folder) throws Exception {
        Browser browser = open(Programs.example(folder, "header.mesh"), 1100, "light");
        JsonNode first =
                Json.parse(Files.readString(folder.resolve("results.json"))).at("/results/0/test");
        for (String metric : List.of("accuracy", "balanced_accuracy")) {
            String figure = "figure:has(a[download='study-" + metric.replace('_', '-') + ".svg']) ";
            browser.evaluate("document.querySelector(`" + figure + ".art`).focus()");
            browser.press("Home");
            assertThat(reading(browser, "test"))
                    .isCloseTo(100 * first.at("/" + metric + "/mean").asDouble(), within(0.01));
            // The linear baseline is right on every row.
            assertThat(reading(browser, "linear")).isEqualTo(100);
            String top = "document.querySelector(`" + figure + "%s`).getBBox().y";
            assertThat(Double.parseDouble(browser.evaluate(top.formatted("[opacity='0.16']"))))
                    .isGreaterThanOrEqualTo(
                            Double.parseDouble(browser.evaluate(top.formatted(".plot [stroke='#0c8f6b']"))));
        }
        assertThat(texts(browser, "th")).contains("test balanced accuracy");
    }

    @Test
    void aZoomedFigureIsSavedAsItIsShown(@TempDir Path folder) throws Exception {
        Browser browser = open(Programs.example(folder, "notch.mesh"), 1100, "light");
        browser.evaluate(
                "{ const create = URL.createObjectURL; URL.createObjectURL = (blob) => create(window.saved = blob); }");
        Browser.Spot dip = browser.spot(SPECTRUM + " .area", 0.5, 0.5);
        browser.drag(dip.right(-40), dip.right(40));
        Path saved = Files.writeString(folder.resolve("saved.svg"), browser.evaluate("saved.text()"));
        List<String> shown = texts(browser, SPECTRUM + " svg:first-child text");

        open(saved, 1100, "light");
        assertThat(texts(browser, "text")).isEqualTo(shown);
        assertThat(
                        browser.evaluate(
                                "[...document.querySelectorAll('rect, circle')].filter(each => getComputedStyle(each).fill === 'rgb(0, 0, 0)').length"))
                .isEqualTo("0");
    }

    @Test
    void zoomButtonsKeepTheMiddleAndTheFocusAndAReloadKeepsTheTheme(@TempDir Path folder) throws Exception {
        Browser browser =
                open(Programs.example(folder, "notch.mesh", "--sweep", "1550.2nm:1550.4nm:401"), 1100, "light");
        browser.pointAt(browser.spot(SPECTRUM + " .area", 0.1, 0.9));
        click(browser, SPECTRUM, "Zoom in");
        assertThat(texts(browser, SPECTRUM + " text")).contains("1550.300").doesNotContain("1550.220");

        browser.evaluate("[...document.querySelectorAll(`" + SPECTRUM
                + " button`)].find(button => button.textContent === 'Whole').focus()");
        click(browser, SPECTRUM, "Whole");
        browser.settle();
        assertThat(browser.evaluate("document.activeElement.textContent")).isEqualTo("Whole");

        browser.evaluate("theme.click()");
        browser.reload();
        assertThat(browser.evaluate("getComputedStyle(document.body).backgroundColor"))
                .isEqualTo("rgb(20, 23, 29)");
        assertThat(browser.complaints()).isEmpty();
    }

    @Test
    void aCurveThatIsCutOffGivesItsTrueLevelAndTheMasksBesideIt(@TempDir Path folder) throws Exception {
        // Half the light is delayed by 25 ps, so the power is cos²(π f / 40 GHz) with a null every 40 GHz.
        Browser browser = open(Programs.report(folder, """
circuit arms {
  port a, b
  one = coupler(0.5)
  two = coupler(0.5)
  a -> one.in[0]
  one.out[0] -> waveguide(299792458 m * 25 / 1e12 / 4.18, loss = 0 dB/cm) -> two.in[0]
  one.out[1] -> two.in[1]
  two.out[0] -> b
  require attenuation(band(193.38 THz, 193.42 THz), from = a, to = b) >= -1 dB
}
"""), 1100, "light");
        String mask = "figure:has(a[download='mask.svg'])";
        String lowest =
                "{ const plot = JSON.parse(document.querySelector(`" + mask + " .art`).dataset.plot); let y = 0, x = 0;"
                        + "const points = plot.marks[0].y.map((step, at) => [(y += step), (x += plot.marks[0].x[at]) * 10 ** plot.x.power]);"
                        + "(points.sort((one, other) => one[0] - other[0])[0][1] - plot.x.low) / (plot.x.high - plot.x.low) }";
        browser.pointAt(browser.spot(mask + " .area", Double.parseDouble(browser.evaluate(lowest)), 0.9));

        assertThat(reading(browser, "circuit")).isLessThan(-45);
        assertThat(reading(browser, "mask")).isEqualTo(1);
        assertThat(browser.evaluate("document.querySelector(`" + mask + "`).textContent"))
                .contains("Nulls are clipped");
    }

    @Test
    void coupledRingsAreAllMarkedAndTheirLinesHaveTheDepthOfTheirDip(@TempDir Path folder) throws Exception {
        Browser browser = open(Programs.example(folder, "filter_on_chip.mesh"), 1100, "light");
        browser.pointAt(browser.spot(SPECTRUM + " .area", 0.17, 0.78));
        double bottom = reading(browser, "port 4 → port 3");
        browser.pointAt(browser.spot(SPECTRUM + " .area", 1 / 3.0, 0.04));
        String depth = String.format(
                Locale.ROOT,
                "%.1f dB deep at port 3, as one of 2 lines that overlap",
                reading(browser, "port 4 → port 3") - bottom);
        assertThat(texts(browser, "td")).filteredOn(depth::equals).hasSize(6);

        // Two rings of six cells share one.
        assertThat(browser.evaluate("""
                [...document.querySelectorAll('.cell .body')].filter(body => {
                  const { e, f } = body.transform.baseVal.consolidate().matrix, loop = document.querySelector('path.loop');
                  return [[0, 4], [0, -4], [4, 0], [-4, 0]].some(([x, y]) => loop.isPointInStroke(new DOMPoint(e + x, f + y)));
                }).length""")).isEqualTo("11");
    }

    @Test
    void aPortsNameIsNearerToItThanToAnyOtherPort(@TempDir Path folder) throws Exception {
        Browser browser = open(Programs.example(folder, "beamformer.mesh"), 1100, "light");
        assertThat(browser.evaluate("""
                [...document.querySelectorAll('.port .key')].map(label => {
                  const box = label.getBBox();
                  const gap = ({ cx, cy }) => Math.hypot(Math.max(0, box.x - cx.baseVal.value, cx.baseVal.value - box.x - box.width),
                    Math.max(0, box.y - cy.baseVal.value, cy.baseVal.value - box.y - box.height));
                  return [...document.querySelectorAll('.port circle')].sort((one, other) => gap(one) - gap(other))[0].parentElement.dataset.port;
                }).join()"""))
                .isEqualTo(browser.evaluate(
                        "[...document.querySelectorAll('.port:has(.key)')].map(port => port.dataset.port).join()"));
        assertThat(texts(browser, "td"))
                .filteredOn(text -> text.matches("port \\d+ → feed\\[\\d] \\(port \\d+\\)"))
                .hasSize(4);
    }

    @Test
    void thePageGivesEachRequirementsMarginAndCallsFittedCellsSo(@TempDir Path folder) throws Exception {
        Browser browser = open(Programs.report(folder, """
circuit tap {
  c = cell(free, 0, loss = 0 dB)
  laser(1550 nm, power = 0 dBm) -> c.in[0]
  c.out[1] -> detector()
  require feedforward
  require loss <= 2 dB
}
fit tap { minimize = loss }
"""), 1100, "light");
        assertThat(texts(browser, "section:nth-of-type(2) td"))
                .containsExactly("feedforward", "–", "–", "met", "loss <= 2 dB", "0.00 dB", "2.00 dB", "met");
        assertThat(texts(browser, ".legend text")).contains("fitted").doesNotContain("fixed");
    }

    @Test
    void aUnitarysTargetStandsBesideItsResultWithTheirPhases(@TempDir Path folder) throws Exception {
        Browser browser = open(Programs.report(folder, """
use std.chips
circuit three on clements(3, cell_loss = 0 dB) {
  chip.port[0..3] -> unitary([[0, exp(1i * 40 deg), 0], [0, 0, exp(1i * 170 deg)], [exp(1i * 250 deg), 0, 0]]) -> chip.port[3..6]
}
"""), 1100, "light");
        for (String figure : List.of("unitary-target-phase", "unitary-phase")) {
            assertThat(texts(browser, "figure:has(a[download='" + figure + ".svg']) text"))
                    .containsSequence("-", "40", "-", "-", "-", "170", "250", "-", "-");
        }
    }
}
