package org.meshc.report.page;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.stream.IntStream;
import org.meshc.compiler.train.Training;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Unit;
import org.meshc.engine.result.BenchResult;
import org.meshc.engine.result.PointResult;
import org.meshc.report.chart.Artwork;
import org.meshc.report.chart.BoxPlot;
import org.meshc.report.chart.Heatmap;
import org.meshc.report.drawing.Ellipsis;
import org.meshc.report.text.BenchText;
import org.meshc.report.text.FieldText;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.freespace.bench.Bench;
import org.meshc.runtime.freespace.bench.BenchProbe;
import org.meshc.runtime.freespace.bench.BenchState;
import org.meshc.runtime.freespace.bench.Imager;
import org.meshc.runtime.freespace.bench.Modulator;
import org.meshc.runtime.freespace.bench.Plane;
import org.meshc.runtime.freespace.element.Element;
import org.meshc.runtime.freespace.element.PhaseMask;
import org.meshc.runtime.freespace.element.SampleGrid;
import org.meshc.runtime.layer.RowNoise;
import org.meshc.runtime.learn.Optics;
import org.meshc.runtime.learn.Results;
import org.meshc.runtime.learn.Trial;
import org.meshc.runtime.learn.bench.BenchOptics;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.text.Decimals;

/** A bench's chain, what its modulators and masks show, and the light along it and on the cameras for one row of data. */
final class BenchSection {
    private static final int MAX_PLANES_DRAWN = 7;
    private static final int MAX_ELEMENTS_DRAWN = 16;

    /** The zero order would otherwise leave the speckle black. */
    private static final double SHARE_ON_SCALE = 0.99;

    private static final List<Unit> POWER_UNITS = List.of(Unit.WATT, Unit.MILLIWATT, Unit.MICROWATT, Unit.NANOWATT);

    private BenchSection() {}

    static Section of(BenchResult result, PointResult point) {
        Bench bench = result.bench();
        Modulator modulator = bench.modulator();
        Optional<Trial> trial = point.results()
                .map(Results::first)
                .filter(first -> point.compilation()
                        .training()
                        .flatMap(Training::measurement)
                        .isEmpty());
        Features inputs = trial.map(first -> first.problem().inputs())
                .orElseGet(() -> Features.stored(1, modulator.modes(), BenchProbe.plainRow(modulator)));
        int row = trial.map(first -> first.problem().split().test()[0]).orElse(0);
        Optics optics = trial.map(first -> first.model().optics())
                .orElseGet(() -> BenchOptics.of(bench, 1, result.repeat()).ranged(inputs, new int[] {0}));
        BenchState state = optics.benchState().orElseThrow();
        List<PageBlock> blocks = new ArrayList<>();
        blocks.add(new PageBlock.Figure(
                "chain",
                "The chain",
                "Not to scale. Under each element is the fraction of the laser's power that is left.",
                Artwork.ofDrawing(ChainDrawing.svg(result))));
        blocks.add(PageBlock.Table.of(BenchText.budget(result), "--json"));
        blocks.add(PageBlock.Note.sentence(BenchText.condition(result)));
        blocks.add(new PageBlock.Note("A laser of " + Quantity.digits(bench.wavelength() * 1e9) + " nm and "
                + Decimals.significant(bench.power() * 1e3, 4) + " mW lights " + modulator.rows() + " × "
                + modulator.columns() + " modes. "
                + trial.map(first -> "The images are for row "
                                + first.problem().rowInFile(row) + ", a test row with the label “"
                                + Ellipsis.to(
                                        first.problem()
                                                .labels()
                                                .text(first.problem().labels().values()[row]),
                                        60) + "”.")
                        .orElse("The images are for the fixed embedding alone, with no data.")
                + shownOf(MAX_ELEMENTS_DRAWN, bench.chain().size(), "elements")
                + shownOf(MAX_PLANES_DRAWN, bench.planes().size(), "planes")));
        BenchProbe probe = new BenchProbe(state);
        Parallel.map(
                        Math.min(MAX_ELEMENTS_DRAWN, bench.chain().size()),
                        index -> element(state, probe, index, inputs.row(row)))
                .forEach(blocks::addAll);
        double[][] watts = new Imager(state)
                .pictures(
                        optics.cameras(),
                        inputs,
                        RowNoise.byPosition(result.repeat().split("noise")),
                        row)[0];
        blocks.addAll(Parallel.map(Math.min(MAX_PLANES_DRAWN, watts.length), index -> {
            Plane plane = bench.planes().get(index);
            return power(
                    "plane-" + index,
                    "Plane " + index + ", at a defocus of "
                            + Quantity.digits(Unit.MILLIMETRE.count(plane.defocus()))
                                    .replace('-', '−') + " mm",
                    new Heatmap(watts[index], bench.width(plane), bench.height(plane), "pixel"),
                    "The light as this camera records it.");
        }));
        return new Section("Bench", blocks);
    }

    /** The scores on imperfect copies of the bench. */
    static Section imperfect(PointResult point) {
        return point.chips()
                .map(study -> new Section(
                        "Imperfect benches",
                        List.of(
                                ImperfectSection.scores(
                                        study,
                                        point.results().orElseThrow(),
                                        ScoreSection.boxes("bench", study.count())),
                                PageBlock.Table.of(FieldText.ranges("over the benches", point.fields()), "--json"))))
                .orElse(Section.NONE);
    }

    private static String shownOf(int shown, int all, String things) {
        return all > shown ? " They show the first " + shown + " of " + all + " " + things + "." : "";
    }

    /** What a modulator or a mask shows, and the light after any element. */
    private static List<PageBlock> element(BenchState state, BenchProbe probe, int index, double[] row) {
        List<Element> chain = state.bench().chain();
        String name = "element " + index + ", " + BenchText.label(chain.get(index));
        List<PageBlock> blocks = new ArrayList<>();
        NavigableMap<Integer, Modulator> modulators = Modulator.among(chain);
        Modulator modulator = modulators.get(index);
        if (modulator != null) {
            int number = modulators.headMap(index).size();
            Heatmap shown = new Heatmap(
                    state.displays().get(number).settings(row), modulator.columns(), modulator.rows(), "mode");
            blocks.add(PageBlock.Figure.of(
                    PageBlock.Figure.nth("modulator", number),
                    index == 0 ? "The modulator" : "The modulator at element " + index,
                    modulator.setsMagnitudes()
                            ? shown.chart("Magnitude", 1)
                            : shown.chart("Phase (rad)", Phases.FULL_TURN),
                    (modulator.setsMagnitudes()
                                    ? "The magnitude of each mode."
                                    : "The phase of each mode: the data's, plus the fixed random embedding.")
                            + cropped(shown)));
        }
        NavigableMap<Integer, PhaseMask> masks = PhaseMask.among(chain);
        PhaseMask mask = masks.get(index);
        if (mask != null) {
            int number = masks.headMap(index).size();
            Heatmap phases = new Heatmap(state.phases(index), mask.columns(), mask.rows(), "sample");
            blocks.add(PageBlock.Figure.of(
                    "mask-" + number,
                    "Mask " + number,
                    phases.chart("Phase (rad)", Phases.FULL_TURN),
                    "The phases of " + name + "." + cropped(phases)));
        }
        BenchProbe.Light light = probe.behind(index).apply(row);
        SampleGrid grid = light.grid();
        blocks.add(power(
                "light-" + index,
                "After " + name,
                new Heatmap(light.watts(), grid.x().count(), grid.y().count(), "sample"),
                "The light, with samples " + BenchText.pitch(grid) + " apart."));
        return blocks;
    }

    private static PageBlock power(String name, String title, Heatmap watts, String caption) {
        double[] values = watts.values();
        int stride = 1 + values.length / 200_000;
        double[] sorted = IntStream.range(0, values.length / stride)
                .mapToDouble(pixel -> values[pixel * stride])
                .sorted()
                .toArray();
        double bright = BoxPlot.quantile(sorted, SHARE_ON_SCALE);
        double peak = sorted[sorted.length - 1];
        // Where all but a few pixels are dark, the quantile is only rounding.
        boolean clipped = bright > 1e-6 * peak;
        double most = clipped ? bright : peak > 0 ? peak : 1;
        Unit unit = POWER_UNITS.stream()
                .filter(each -> each.count(most) >= 1)
                .findFirst()
                .orElse(Unit.PICOWATT);
        Heatmap picture = new Heatmap(
                Arrays.stream(values).map(unit::count).toArray(), watts.width(), watts.height(), watts.unit());
        return PageBlock.Figure.of(
                name,
                title,
                picture.chart("Power (" + unit.symbol().replace('u', 'µ') + ")", unit.count(most)),
                caption + (clipped ? " The colour scale saturates for the brightest 1%." : "") + cropped(picture));
    }

    private static String cropped(Heatmap picture) {
        return Math.max(picture.width(), picture.height()) > Heatmap.MAX_SIDE
                ? " This is the centre of " + picture.height() + " × " + picture.width() + "."
                : "";
    }
}
