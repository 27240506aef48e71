package org.meshc.cli.serve;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.meshc.compiler.elaborate.DeepStack;
import org.meshc.engine.BenchQueries;
import org.meshc.engine.CircuitQueries;
import org.meshc.engine.Engine;
import org.meshc.engine.ModelQueries;
import org.meshc.engine.PredictRequest;
import org.meshc.engine.Query;
import org.meshc.engine.Result;
import org.meshc.engine.SignalQueries;
import org.meshc.engine.option.UsageException;
import org.meshc.runtime.io.Json;

/**
 * Answers one request after another, until its input ends. It keeps reading while it works, so that it ends at once
 * when its caller does, however that came about.
 */
public final class Server {
    /** Changes with any request or reply, since a copy of the Python package may meet another release. */
    private static final int PROTOCOL = 3;

    private final Wire wire;
    private final Engine engine = new Engine();

    private Server(Wire wire) {
        this.wire = wire;
    }

    /** Leaves any work under way to the end of the process. */
    public static void serve(InputStream in, OutputStream out) {
        Server server = new Server(new Wire(in, out));
        ExecutorService worker = Executors.newSingleThreadExecutor(DeepStack::thread);
        try {
            for (Optional<Message> next = server.wire.receive(); next.isPresent(); next = server.wire.receive()) {
                Message request = next.get();
                worker.execute(() -> server.wire.send(server.reply(request)));
            }
        } catch (IOException failure) {
            throw new UsageException("cannot read standard input: " + failure.getMessage());
        } finally {
            worker.shutdown();
        }
    }

    /** The command's JSON document, and beside it the diagnostics as the command prints them. */
    private ObjectNode reply(Message request) {
        Result result;
        try {
            result = run(request);
        } catch (UsageException | InvalidPathException fault) {
            result = Result.failure("usage", String.valueOf(fault.getMessage()));
        } catch (RuntimeException | Error bug) {
            StringWriter trace = new StringWriter();
            bug.printStackTrace(new PrintWriter(trace));
            result = Result.failure(
                    "internal",
                    "internal error, which is a bug in meshc: " + (System.getenv("MESHC_DEBUG") == null ? bug : trace));
        }
        ObjectNode reply = Json.object().set("document", result.json());
        return reply.set("printed", Json.strings(result.diagnostics()));
    }

    private Result run(Message request) {
        if (request.document().path("protocol").asInt() != PROTOCOL) {
            throw new UsageException(
                    "this Python package and its launcher are from different releases; install both from the same release");
        }
        return switch (request.text("request")) {
            case "check" -> engine.check(request.program());
            case "train" -> engine.train(request.program(), Path.of(request.text("output")));
            case "predict" ->
                engine.predict(PredictRequest.of(Path.of(request.text("model")), Path.of(request.text("data"))));
            default -> engine.answer(query(request), wire);
        };
    }

    private static Query query(Message request) {
        return switch (request.text("request")) {
            case "transfer" -> CircuitQueries.transfer(request.fields());
            case "probe" -> CircuitQueries.probe(request.fields(), request.texts("terminals"));
            case "jacobian" -> CircuitQueries.jacobian(request.fields());
            case "gradient" -> CircuitQueries.gradient(request.fields(), request.array("weights"));
            case "tuning" -> CircuitQueries.tuning(request.program(), request.texts("parts"));
            case "source" ->
                CircuitQueries.source(
                        request.program(), request.fields().tuning().orElseThrow(), Path.of(request.text("folder")));
            case "readings" ->
                CircuitQueries.readings(request.program(), request.array("inputs"), request.flag("noise"));
            case "rf" -> SignalQueries.radio(request.program(), request.findArray("hertz"), request.text("sweep"));
            case "waveforms" ->
                SignalQueries.waveforms(
                        request.program(),
                        request.findArray("volts"),
                        request.document().path("step").asDouble(),
                        request.text("drive"),
                        request.flag("align"),
                        request.flag("noise"));
            case "draw program" -> CircuitQueries.drawing(request.program());
            case "draw spectrum" ->
                CircuitQueries.spectrum(
                        request.array("wavelengths").real(),
                        request.texts("names"),
                        request.array("decibels").real());
            case "task" -> ModelQueries.task(request.program());
            case "fit" -> ModelQueries.fit(request.program(), request.data("").orElseThrow());
            case "train arrays" ->
                ModelQueries.train(request.program(), request.data("").orElseThrow(), request.data("test "));
            case "open model" -> ModelQueries.open(request.text("name"), request.model());
            case "apply model" ->
                ModelQueries.apply(
                        request.text("name"),
                        request.model(),
                        request.array("X"),
                        request.flag("noise"),
                        ModelQueries.Answer.valueOf(request.text("answer").toUpperCase(Locale.ROOT)));
            case "field" ->
                BenchQueries.field(
                        request.program(),
                        request.array("inputs"),
                        request.document().path("after").asInt());
            case "model field" ->
                BenchQueries.field(
                        request.text("name"),
                        request.model(),
                        request.array("X"),
                        request.document().path("after").asInt());
            case "draw model" -> ModelQueries.drawing(request.text("name"), request.model());
            default -> throw new UsageException("there is no request `" + request.text("request") + "`");
        };
    }
}
