package org.meshc.report.page;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.meshc.compiler.train.Training;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Unit;
import org.meshc.engine.result.PointResult;
import org.meshc.report.chart.BoxPlot;
import org.meshc.report.chart.Heatmap;
import org.meshc.report.drawing.Ellipsis;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.freespace.bench.Bench;
import org.meshc.runtime.freespace.bench.Display;
import org.meshc.runtime.freespace.bench.Imager;
import org.meshc.runtime.freespace.bench.Modulator;
import org.meshc.runtime.freespace.bench.Plane;
import org.meshc.runtime.layer.RowNoise;
import org.meshc.runtime.learn.Optics;
import org.meshc.runtime.learn.Results;
import org.meshc.runtime.learn.Trial;
import org.meshc.runtime.learn.bench.BenchOptics;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.text.Decimals;

/** What the modulator shows and the cameras see, for one row of data. */
final class BenchSection {
    private static final int MAX_PLANES_DRAWN = 7;

    /** The zero order would otherwise leave the speckle black. */
    private static final double SHARE_ON_SCALE = 0.99;

    private static final List<Unit> POWER_UNITS = List.of(Unit.WATT, Unit.MILLIWATT, Unit.MICROWATT, Unit.NANOWATT);

    private BenchSection() {}

    static Section of(Bench bench, PointResult point) {
        Seed repeat = Seed.ofRepeat(point.compilation().seed(), 0);
        Optional<Trial> trial = point.results()
                .map(Results::first)
                .filter(first -> point.compilation()
                        .training()
                        .flatMap(Training::measurement)
                        .isEmpty());
        Features inputs =
                trial.map(first -> first.problem().inputs()).orElseGet(() -> Features.stored(1, 1, new double[1]));
        int row = trial.map(first -> first.problem().split().test()[0]).orElse(0);
        Optics optics = trial.map(first -> first.model().optics())
                .orElseGet(() -> BenchOptics.of(bench, 1, repeat).ranged(inputs, new int[] {0}));
        Display display = optics.display().orElseThrow();
        Modulator modulator = bench.modulator();
        List<PageBlock> blocks = new ArrayList<>();
        blocks.add(new PageBlock.Note("A laser of " + Quantity.digits(bench.wavelength() * 1e9) + " nm and "
                + Decimals.significant(bench.power() * 1e3, 4) + " mW lights " + modulator.rows() + " × "
                + modulator.columns() + " modes. "
                + trial.map(first -> "The pictures are for row "
                                + first.problem().rowInFile(row) + ", a test row with the label “"
                                + Ellipsis.to(
                                        first.problem()
                                                .labels()
                                                .text(first.problem().labels().values()[row]),
                                        60)
                                + "”.")
                        .orElse("The pictures are for the fixed embedding alone, with no data.")
                + (bench.planes().size() > MAX_PLANES_DRAWN
                        ? " They show the first " + MAX_PLANES_DRAWN + " of "
                                + bench.planes().size() + " planes."
                        : "")));
        Heatmap phases = new Heatmap(display.phases(inputs.row(row)), modulator.columns(), modulator.rows(), "mode");
        blocks.add(PageBlock.Figure.of(
                "modulator",
                "The modulator",
                phases.chart("Phase (rad)", 2 * Math.PI),
                "The phase of each mode: the data's, plus the fixed random embedding." + cropped(phases)));
        double[][] watts = new Imager(bench, display)
                .pictures(optics.cameras(), inputs, RowNoise.byPosition(repeat.split("noise")), row)[0];
        blocks.addAll(
                Parallel.map(Math.min(MAX_PLANES_DRAWN, watts.length), index -> plane(bench, index, watts[index])));
        return new Section("Bench", blocks);
    }

    private static PageBlock plane(Bench bench, int index, double[] watts) {
        Plane plane = bench.planes().get(index);
        int stride = 1 + watts.length / 200_000;
        double[] sorted = IntStream.range(0, watts.length / stride)
                .mapToDouble(pixel -> watts[pixel * stride])
                .sorted()
                .toArray();
        double bright = BoxPlot.quantile(sorted, SHARE_ON_SCALE);
        double most = bright > 0 ? bright : bench.share();
        Unit unit = POWER_UNITS.stream()
                .filter(each -> each.count(most) >= 1)
                .findFirst()
                .orElse(Unit.PICOWATT);
        Heatmap picture = new Heatmap(
                Arrays.stream(watts).map(unit::count).toArray(), bench.width(plane), bench.height(plane), "pixel");
        return PageBlock.Figure.of(
                "plane-" + index,
                "Plane " + index + ", at a defocus of "
                        + Quantity.digits(Unit.MILLIMETRE.count(plane.defocus()))
                                .replace('-', '−') + " mm",
                picture.chart("Power (" + unit.symbol().replace('u', 'µ') + ")", unit.count(most)),
                "The speckle as this camera records it. The brightest 1% of the pixels share the last colour."
                        + cropped(picture));
    }

    private static String cropped(Heatmap picture) {
        return Math.max(picture.width(), picture.height()) > Heatmap.MAX_SIDE
                ? " This is the middle of " + picture.height() + " × " + picture.width() + "."
                : "";
    }
}
