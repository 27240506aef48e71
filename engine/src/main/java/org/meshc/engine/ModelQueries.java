package org.meshc.engine;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.ejml.data.DMatrixRMaj;
import org.meshc.compiler.train.Training;
import org.meshc.engine.live.ArraySource;
import org.meshc.engine.live.ArrayTraining;
import org.meshc.engine.option.UsageException;
import org.meshc.engine.output.HiddenFile;
import org.meshc.engine.result.PointResult;
import org.meshc.engine.run.Illustrator;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.data.Samples;
import org.meshc.runtime.data.table.Columns;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.Json;
import org.meshc.runtime.io.NpyArray;
import org.meshc.runtime.io.OutputFile;
import org.meshc.runtime.lab.measured.Measurement;
import org.meshc.runtime.lab.model.LabModel;
import org.meshc.runtime.learn.Model;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.modelfile.ModelFile;
import org.meshc.runtime.task.Progress;

/** The queries that train on arrays, and use the models. The caller keeps each model as the bytes of its file. */
public final class ModelQueries {
    private static final String ANSWER = "answer.npy";

    /** What a model can give for rows. */
    public enum Answer {
        DECISIONS,
        SCORES,
        /** The readings that the readout sees. */
        HIDDEN
    }

    private ModelQueries() {}

    /** Gives what the program predicts: {@code classify} or {@code regress}. */
    public static Query task(ProgramRequest program) {
        return new Query(
                program.file(),
                context -> context.document()
                        .put(
                                "task",
                                ArrayTraining.task(context.study(program).get(0))
                                        .name()
                                        .toLowerCase(Locale.ROOT)));
    }

    /** Gives one model of all the rows. */
    public static Query fit(ProgramRequest program, ArraySource data) {
        return new Query(
                program.file(),
                context -> attach(
                        ArrayTraining.fit(
                                context.single(program),
                                data,
                                context.execution().log()),
                        context));
    }

    /** Gives the model and the results of the whole experiment, at each point. */
    public static Query train(ProgramRequest program, ArraySource data, Optional<ArraySource> test) {
        return new Query(program.file(), context -> {
            for (PointResult point : ArrayTraining.train(
                    context.study(program), data, test, context.execution().log())) {
                Optional<Measurement> measurement =
                        point.compilation().training().flatMap(Training::measurement);
                attach(LabModel.of(point.results().orElseThrow().first(), point.calibration(), measurement), context)
                        .set("result", point.resultsJson());
            }
        });
    }

    /** Gives a model's columns and classes. Its name is for messages. */
    public static Query open(String name, byte[] model) {
        return ofModel(name, model, (saved, context) -> describe(saved.model(), context.document()));
    }

    /** Gives an array with a row for each of the inputs. */
    public static Query apply(String name, byte[] bytes, NpyArray inputs, boolean noisy, Answer answer) {
        return ofModel(name, bytes, (saved, context) -> {
            Model model = saved.model();
            if (saved.measured().isPresent()) {
                throw new UsageException(
                        "this model was trained on a device, which may differ from the simulation; use `meshc predict --readings`");
            }
            if (answer == Answer.SCORES && model.classes().isEmpty()) {
                throw new UsageException("scores are for classes, and this model predicts numbers");
            }
            Samples samples = ArraySource.rowsFor(model, inputs);
            context.document().set("data_warnings", Json.strings(model.warnings(samples)));
            Readings readings = (noisy ? model : model.noiseless()).read(samples, Workspace.quiet());
            if (answer == Answer.HIDDEN) {
                context.arrays().write(ANSWER, HiddenFile.array(readings, samples.rows()));
                return;
            }
            double[] values = answer == Answer.SCORES
                    ? new DMatrixRMaj(model.scores(readings, samples.rows())).data
                    : model.predict(readings, samples, Progress.SILENT).values();
            context.arrays().write(ANSWER, values, samples.rows(), values.length / samples.rows());
        });
    }

    /** Gives the chip as SVG, or nothing for a bench or a circuit that is too large. */
    public static Query drawing(String name, byte[] model) {
        return ofModel(
                name,
                model,
                (saved, context) -> saved.model()
                        .optics()
                        .firstCircuit()
                        .filter(Illustrator.load()::canDraw)
                        .ifPresent(circuit ->
                                context.document().put("svg", Illustrator.load().chip(Analysis.of(circuit)))));
    }

    private static ObjectNode attach(LabModel model, Query.Context context) {
        ArrayNode models = context.document().withArrayProperty("models");
        context.arrays().write(models.size() + ".npz", sink -> sink.write(model.bytes()));
        return describe(model.model(), models.addObject());
    }

    private static ObjectNode describe(Model model, ObjectNode json) {
        if (model.preparation().first() instanceof Columns columns) {
            json.set("columns", Json.strings(columns.names()));
        }
        return json.put("probabilities", model.head().posteriors()).set("classes", Json.strings(model.classes()));
    }

    static Query ofModel(String name, byte[] bytes, BiConsumer<LabModel, Query.Context> work) {
        return new Query(
                "the model",
                context -> work.accept(context.models().get(ByteBuffer.wrap(bytes), () -> read(name, bytes)), context));
    }

    private static LabModel read(String name, byte[] bytes) {
        return withFile(file -> {
            OutputFile.write(file, sink -> sink.write(bytes));
            try {
                return LabModel.read(file);
            } catch (InputException fault) {
                throw new InputException(fault.kind(), String.valueOf(fault.getMessage()), Path.of(name));
            }
        });
    }

    /** A zip is read from its end, and so needs a file. The folder is open to this user alone. */
    private static <T> T withFile(Function<Path, T> work) {
        try {
            Path folder = Files.createTempDirectory("meshc");
            try {
                return work.apply(folder.resolve(ModelFile.NAME));
            } finally {
                Files.deleteIfExists(folder.resolve(ModelFile.NAME));
                Files.delete(folder);
            }
        } catch (IOException failure) {
            throw InputException.unwritable(Path.of(System.getProperty("java.io.tmpdir")), failure);
        }
    }
}
