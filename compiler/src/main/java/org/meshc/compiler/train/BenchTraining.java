package org.meshc.compiler.train;

import java.util.List;
import java.util.Optional;
import org.meshc.compiler.bench.BenchCode;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.Parameter;
import org.meshc.grammar.source.Log;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.data.DataSource;
import org.meshc.runtime.data.Interval;
import org.meshc.runtime.data.SplitSizes;
import org.meshc.runtime.data.image.ImageSource;
import org.meshc.runtime.data.image.Resize;
import org.meshc.runtime.data.prepare.Recipe;
import org.meshc.runtime.data.text.TextEncoding;
import org.meshc.runtime.data.text.TextSource;
import org.meshc.runtime.freespace.bench.Bench;
import org.meshc.runtime.learn.bench.TrainingCost;
import org.meshc.runtime.learn.ridge.RidgePlan;
import org.meshc.runtime.math.Seed;

/** A train block on a bench. */
public record BenchTraining(Training training, Bench bench) {
    public int channels() {
        return settings().find(TrainSettings.CHANNELS).orElse(bench.pixels());
    }

    /** Unless the program says how, text is encoded and pictures are resized. A text's transform is cut to the modulator. */
    Optional<Recipe> encoding() {
        int modes = bench.modulator().modes();
        Optional<Recipe> usual = settings().get(TrainSettings.DATA) instanceof TextSource
                ? Optional.of(new TextEncoding(Math.min(modes, TextEncoding.MAX_WORDS), true, 0).withHadamard())
                : Optional.of(new Resize.Onto(
                        bench.modulator().rows(), bench.modulator().columns()));
        return settings()
                .find(TrainSettings.ENCODE)
                .or(() -> usual)
                .map(recipe -> recipe instanceof TextEncoding text ? text.limitedTo(modes) : recipe);
    }

    void check(Log log) {
        Arguments settings = settings();
        int modes = bench.modulator().modes();
        if (channels() > bench.pixels()) {
            log.report(BenchCode.TOO_MANY_CHANNELS.at(
                    settings.spanOf(TrainSettings.CHANNELS),
                    channels() + " channels are more than the cameras' " + bench.pixels() + " pixels",
                    "read at most " + bench.pixels() + ", or add planes"));
        }
        if (encoding().orElse(null) instanceof TextEncoding text && text.vocabulary() > modes) {
            int side = (int) Math.ceil(Math.sqrt(text.vocabulary()));
            log.report(BenchCode.MODES_DO_NOT_FIT.at(
                    settings.spanOf(TrainSettings.ENCODE),
                    "a vocabulary of " + text.vocabulary() + " words is larger than the modulator's " + modes
                            + " modes",
                    "use tfidf(vocabulary = " + modes + "), or slm(" + side + ", " + side + ")"));
        }
        if (settings.find(TrainSettings.SCALE)
                .filter(scale -> bench.modulator().span() == 0 && scale.target().length() > 2 * Math.PI * (1 + 1e-9))
                .isPresent()) {
            log.report(TrainCode.UNTRAINABLE.at(
                    settings.spanOf(TrainSettings.SCALE),
                    "phases repeat after 2π, so different values would look the same",
                    "use scale = [0, pi], for example"));
        }
        if (bench.modulator().setsMagnitudes()
                && settings.find(TrainSettings.SCALE)
                        .filter(scale -> !scale.keepsZero() && !new Interval(0, 1).contains(scale.target()))
                        .isPresent()) {
            log.report(TrainCode.UNTRAINABLE.at(
                    settings.spanOf(TrainSettings.SCALE),
                    "this modulator sets magnitudes from 0 to 1",
                    "keep the scale within [0, 1]"));
        }
        settings.find(TrainSettings.OPTIMIZE).ifPresent(this::check);
        if (!settings.has(TrainSettings.OPTIMIZE) && !bench.freeMasks().isEmpty()) {
            log.report(BenchCode.UNTRAINED_MASKS.at(
                    settings.span(),
                    "nothing trains this bench's free masks, so they stay flat",
                    "add `optimize = gradient(epochs = 10)`"));
        }
        for (Parameter<?> setting : List.of(TrainSettings.ENSEMBLE, TrainSettings.FRAMES, ReservoirTraining.RATE)) {
            if (settings.has(setting)) {
                log.report(TrainCode.UNTRAINABLE.at(
                        settings.spanOf(setting),
                        "`" + setting.name() + "` is for circuits, not benches",
                        setting.equals(TrainSettings.FRAMES)
                                ? "a bench shows each row in one frame; for varied gains, give each mode its own with slm(…,"
                                        + " span = 360 deg)"
                                : "remove it"));
            }
        }
    }

    private void check(OptimizeSetting setting) {
        Span span = settings().spanOf(TrainSettings.OPTIMIZE);
        if (!setting.isGradient()) {
            throw new CompileError(
                    TrainCode.UNTRAINABLE,
                    span,
                    "evolution is for circuits, not benches",
                    "free masks are trained by gradient(epochs = 10), for example");
        }
        if (bench.freeMasks().isEmpty()) {
            throw new CompileError(
                    TrainCode.UNTRAINABLE,
                    span,
                    "this bench has no free masks to optimise",
                    "add mask(rows, columns, free), or remove `optimize`");
        }
        setting.requireSuits(true);
    }

    /** What one repeat will take. Reads the data only to count rows that the program does not state. */
    public TrainingCost cost() {
        SplitSizes split = training.split();
        SplitSizes.Counts counts =
                split.of(split.shares() ? rows(settings().get(TrainSettings.DATA)) : Integer.MAX_VALUE);
        int testRows = settings().find(TrainSettings.TEST).map(this::rows).orElse(counts.test());
        RidgePlan plan = new RidgePlan(
                counts.training(),
                channels(),
                settings().get(TrainSettings.READOUT).penalty());
        int epochs = settings()
                .find(TrainSettings.OPTIMIZE)
                .map(setting -> setting.call().get(OptimizeSetting.EPOCHS))
                .orElse(0);
        return TrainingCost.of(bench, plan, counts.validation() + testRows, epochs);
    }

    private int rows(DataSource source) {
        int stated = source instanceof TextSource text
                ? text.options().rows()
                : source instanceof ImageSource images ? images.rows() : Integer.MAX_VALUE;
        return stated < Integer.MAX_VALUE
                ? stated
                : source.load(settings().get(TrainSettings.TASK), new Seed(0)).rows();
    }

    private Arguments settings() {
        return training.settings();
    }
}
