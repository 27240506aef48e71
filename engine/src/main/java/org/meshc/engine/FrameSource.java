package org.meshc.engine;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.meshc.compiler.Compilation;
import org.meshc.compiler.train.TrainSettings;
import org.meshc.compiler.train.Training;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.InputCode;
import org.meshc.engine.option.UsageException;
import org.meshc.engine.output.InputRows;
import org.meshc.engine.result.CircuitResult;
import org.meshc.engine.result.PointResult;
import org.meshc.grammar.source.Log;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Samples;
import org.meshc.runtime.data.prepare.Preparations;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.lab.drive.Calibration;
import org.meshc.runtime.lab.model.ExportedRows;
import org.meshc.runtime.lab.model.KnownRows;
import org.meshc.runtime.lab.model.LabModel;
import org.meshc.runtime.learn.Model;
import org.meshc.runtime.learn.Optics;
import org.meshc.runtime.learn.Problem;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.learn.bench.BenchOptics;
import org.meshc.runtime.learn.mesh.MeshOptics;
import org.meshc.runtime.modelfile.ModelFile;

/**
 * A circuit or a bench, with its way of turning data into frames.
 *
 * @param rows gives the frames of a file's rows
 * @param trainingRows gives those of the rows that the program trains and tests on
 */
record FrameSource(
        Optics optics,
        Supplier<Optional<Calibration>> calibration,
        Function<Path, ExportedRows> rows,
        Supplier<ExportedRows> trainingRows) {
    static FrameSource of(LabModel saved, Log log) {
        Model model = saved.model();
        Function<Path, ExportedRows> rows = data -> prepared(
                NewRows.read(data, model.preparation(), model::warnings, log),
                model.preparation(),
                saved.known(),
                model.optics());
        return new FrameSource(model.optics(), saved::calibration, rows, () -> {
            throw new UsageException("a model does not hold its data; give the file with --input");
        });
    }

    /** The first repeat, whose preparation is fitted just as {@code train} fits it. */
    static FrameSource of(PointResult point, Workspace workspace, Log log) {
        Compilation compilation = point.compilation();
        Optional<Arguments> settings = compilation.training().map(Training::settings);
        if (settings.isPresent() && settings.get().has(TrainSettings.OPTIMIZE)) {
            throw new CompileError(
                    InputCode.CANNOT_EXPORT,
                    settings.get().spanOf(TrainSettings.OPTIMIZE),
                    "training changes this " + (point.bench().isPresent() ? "bench" : "circuit")
                            + "'s phases, so the program alone does not give them",
                    "run `meshc train`, and export the " + ModelFile.NAME + " that it saves");
        }
        Optics optics = point.setup()
                .match(
                        circuit -> drawn(circuit, compilation, workspace),
                        bench -> BenchOptics.of(bench.bench(), 1, bench.repeat()));
        if (settings.isEmpty()) {
            return new FrameSource(
                    optics, point::calibration, data -> ExportedRows.unseen(scaledRows(data, optics)), () -> {
                        throw new UsageException("--training-data needs a train block; give rows with --input");
                    });
        }
        Function<Path, ExportedRows> rows = data -> {
            Problem problem = problem(compilation, workspace);
            Preparations preparation = problem.preparation();
            return prepared(
                    NewRows.read(data, preparation, preparation::warnings, log),
                    preparation,
                    KnownRows.of(problem),
                    optics);
        };
        return new FrameSource(optics, point::calibration, rows, () -> {
            Problem problem = problem(compilation, workspace);
            optics.accept(problem.inputs().width());
            return ExportedRows.of(problem);
        });
    }

    /** The data are read only where the assignment of the features depends on how many there are. */
    private static Optics drawn(CircuitResult result, Compilation compilation, Workspace workspace) {
        Optional<Training> training = compilation.training();
        if (training.filter(Training::isStream).isPresent()) {
            return training.get()
                    .experiment(compilation.setup(), compilation.seed())
                    .optics();
        }
        int frames = training.map(block -> block.settings().get(TrainSettings.FRAMES))
                .orElse(1);
        MeshOptics mesh = MeshOptics.of(result.circuit(), frames);
        boolean modulated = !result.circuit().layout().modulations().isEmpty();
        boolean assigned = training.isPresent() && (frames > 1 || modulated);
        return mesh.drawn(
                result.repeat(),
                assigned ? problem(compilation, workspace).inputs().width() : mesh.encoders());
    }

    private static Problem problem(Compilation compilation, Workspace workspace) {
        return compilation
                .training()
                .orElseThrow()
                .experiment(compilation.setup(), compilation.seed())
                .problem(0, workspace);
    }

    /** With no train block there is no preparation, and rows are taken as {@code simulate} takes them. */
    private static Features scaledRows(Path data, Optics optics) {
        int width = optics.encoders();
        if (width == 0) {
            throw new InputException(InputException.Kind.CANNOT_EXPORT, "--input needs a circuit with encoders");
        }
        InputRows rows = InputRows.read(data, width);
        rows.require((real, imaginary) -> imaginary == 0, "is complex, but frames are made of real values");
        rows.require(
                (real, imaginary) -> optics.encodable().isEmpty() || Math.abs(real) <= 1 + 1e-6,
                "has a magnitude above 1, which no encoder can pass; scale the inputs first");
        return Features.computed(
                rows.count(),
                width,
                (row, into) -> IntStream.range(0, width).forEach(column -> into[column] = rows.real()[column][row]));
    }

    private static ExportedRows prepared(Samples samples, Preparations preparation, KnownRows known, Optics optics) {
        Features inputs = preparation.apply(samples);
        optics.accept(inputs.width());
        return known.frames(inputs);
    }
}
