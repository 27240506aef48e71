package org.meshc.cli.serve;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.meshc.compiler.Compilation;
import org.meshc.engine.live.ArraySource;
import org.meshc.engine.live.ArrayTraining;
import org.meshc.engine.live.Compilations;
import org.meshc.engine.option.UsageException;
import org.meshc.engine.output.Destination;
import org.meshc.engine.result.PointResult;
import org.meshc.engine.run.Execution;
import org.meshc.engine.run.Illustrator;
import org.meshc.report.drawing.ChipDrawing;
import org.meshc.runtime.cache.LruCache;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.data.Samples;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.data.table.Columns;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.Json;
import org.meshc.runtime.io.NpyWriter;
import org.meshc.runtime.io.OutputFile;
import org.meshc.runtime.lab.measured.LabModel;
import org.meshc.runtime.learn.Model;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.learn.mesh.MeshOptics;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.modelfile.ModelFile;
import org.meshc.runtime.task.Progress;

/** The requests that train on arrays, and use the models. The caller keeps each as the bytes of its file. */
final class ModelRequests {
    private static final int MODELS_KEPT = 8;
    private static final int BLOCK_VALUES = 1 << 20;

    private final Compilations compilations;
    private final Destination reply;
    private final LruCache<ByteBuffer, LabModel> opened = new LruCache<>(MODELS_KEPT);

    ModelRequests(Compilations compilations, Destination reply) {
        this.compilations = compilations;
        this.reply = reply;
    }

    void task(Message request, Execution execution) {
        Task task = ArrayTraining.task(
                compilations.study(request.program(), execution.log()).get(0));
        execution.document().put("task", task.name().toLowerCase(Locale.ROOT));
    }

    void fit(Message request, Execution execution) {
        Compilation point = compilations.single(request.program(), execution.log());
        attach(ArrayTraining.fit(point, source("", request).orElseThrow(), execution.log()), execution);
    }

    void train(Message request, Execution execution) {
        for (PointResult point : ArrayTraining.train(
                compilations.study(request.program(), execution.log()),
                source("", request).orElseThrow(),
                source("test ", request),
                execution.log())) {
            attach(LabModel.of(point.results().orElseThrow().first(), point.calibration()), execution)
                    .set("result", point.resultsJson());
        }
    }

    void open(Message request, Execution execution) {
        describe(model(request).model(), execution.document());
    }

    /** Gives the decisions, the scores or the readings that the readout sees. */
    void apply(Message request, Execution execution) {
        LabModel saved = model(request);
        if (saved.measured().isPresent()) {
            throw new UsageException(
                    "this model was trained on a device, which the simulation need not resemble; use `meshc predict --readings`");
        }
        Model model = saved.model();
        Samples samples = ArraySource.rowsFor(model, request.array("X"));
        List<String> doubts = model.doubts(samples);
        execution.document().set("doubts", Json.strings(doubts));
        Readings readings = (request.flag("noise")
                        ? model
                        : model.with(model.optics().noiseless()))
                .read(samples, new Workspace(Progress.SILENT));
        int[] rows = IntStream.range(0, samples.rows()).toArray();
        switch (request.text("answer")) {
            case "hidden" ->
                reply.write("answer.npy", bytes -> {
                    NpyWriter array = new NpyWriter(bytes, NpyWriter.Type.FLOAT64, rows.length, readings.channels());
                    int step = Math.max(1, BLOCK_VALUES / readings.channels());
                    for (int first = 0; first < rows.length; first += step) {
                        array.append(
                                readings.matrix(Arrays.copyOfRange(rows, first, Math.min(rows.length, first + step)))
                                        .data);
                    }
                });
            case "scores" -> {
                if (model.classes().isEmpty()) {
                    throw new UsageException("scores are for classes, and this model predicts numbers");
                }
                double[][] scores =
                        model.head().scores(readings, rows, model.classes().size());
                reply.write(
                        "answer.npy",
                        Arrays.stream(scores).flatMapToDouble(Arrays::stream).toArray(),
                        rows.length,
                        model.classes().size());
            }
            default -> {
                double[] decisions =
                        model.predict(readings, samples, Progress.SILENT).values();
                reply.write("answer.npy", decisions, rows.length, decisions.length / rows.length);
            }
        }
    }

    void draw(Message request, Execution execution) {
        if (model(request).model().optics() instanceof MeshOptics mesh && ChipDrawing.canDraw(mesh.circuit())) {
            execution.document().put("svg", Illustrator.load().chip(Analysis.of(mesh.circuit())));
        }
    }

    private static Optional<ArraySource> source(String prefix, Message request) {
        return request.findArray(prefix + "X")
                .map(inputs -> new ArraySource(inputs, request.array(prefix + "y"), request.texts("classes")));
    }

    private ObjectNode attach(LabModel model, Execution execution) {
        ArrayNode models = execution.document().withArrayProperty("models");
        withFile(file -> {
            model.write(file);
            reply.write(models.size() + ".npz", bytes -> Files.copy(file, bytes));
            return file;
        });
        return describe(model.model(), models.addObject());
    }

    private static ObjectNode describe(Model model, ObjectNode json) {
        if (model.preparation().first() instanceof Columns columns) {
            json.set("columns", Json.strings(columns.names()));
        }
        return json.put("probabilities", model.head().posteriors()).set("classes", Json.strings(model.classes()));
    }

    private LabModel model(Message request) {
        byte[] bytes = request.file(ModelFile.NAME);
        return opened.get(
                ByteBuffer.wrap(bytes),
                () -> withFile(file -> {
                    OutputFile.write(file, sink -> sink.write(bytes));
                    try {
                        return LabModel.read(file);
                    } catch (InputException fault) {
                        throw new InputException(
                                fault.kind(), String.valueOf(fault.getMessage()), Path.of(request.text("name")));
                    }
                }));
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
