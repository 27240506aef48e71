package org.meshc.cli.serve;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;
import org.meshc.compiler.elaborate.DeepStack;
import org.meshc.engine.Engine;
import org.meshc.engine.PredictRequest;
import org.meshc.engine.Result;
import org.meshc.engine.live.Compilations;
import org.meshc.engine.option.UsageException;
import org.meshc.engine.run.Caches;
import org.meshc.engine.run.Execution;
import org.meshc.engine.run.Observer;
import org.meshc.grammar.source.DiagnosticText;
import org.meshc.runtime.io.Json;

/**
 * Answers one request after another, until its input ends. It goes on reading while it works, so that it ends at once
 * when its caller does, however that came about.
 */
public final class Server {
    /** Changes with any request or reply, since a copy of the Python package may meet another release. */
    private static final int PROTOCOL = 2;

    private final Wire wire;
    private final Caches caches = Caches.lasting();
    private final Engine engine = new Engine(new Observer() {}, caches);
    private final Compilations compilations = new Compilations(caches);
    private final CircuitRequests circuits;
    private final ModelRequests models;

    private Server(Wire wire) {
        this.wire = wire;
        circuits = new CircuitRequests(compilations, wire);
        models = new ModelRequests(compilations, wire);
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
        try {
            if (request.document().path("protocol").asInt() != PROTOCOL) {
                throw new UsageException(
                        "this Python package is of another release than its launcher; take both from one");
            }
            return switch (request.text("request")) {
                case "check" -> reply(engine.check(request.program()));
                case "train" -> reply(engine.train(request.program(), Path.of(request.text("output"))));
                case "predict" ->
                    reply(engine.predict(
                            PredictRequest.of(Path.of(request.text("model")), Path.of(request.text("data")))));
                default -> execute(request);
            };
        } catch (UsageException | InvalidPathException fault) {
            return failure("usage", String.valueOf(fault.getMessage()));
        } catch (RuntimeException | Error bug) {
            StringWriter trace = new StringWriter();
            bug.printStackTrace(new PrintWriter(trace));
            return failure(
                    "internal",
                    "internal error, which is no fault of yours: "
                            + (System.getenv("MESHC_DEBUG") == null ? bug : trace));
        }
    }

    private ObjectNode execute(Message request) {
        BiConsumer<Message, Execution> work = switch (request.text("request")) {
            case "transfer" -> circuits::transfer;
            case "probe" -> circuits::probe;
            case "tuning" -> circuits::tuning;
            case "jacobian" -> circuits::jacobian;
            case "gradient" -> circuits::gradient;
            case "readings" -> circuits::readings;
            case "draw program" -> circuits::draw;
            case "draw spectrum" -> SpectrumPicture::draw;
            case "task" -> models::task;
            case "fit" -> models::fit;
            case "train arrays" -> models::train;
            case "open model" -> models::open;
            case "apply model" -> models::apply;
            case "draw model" -> models::draw;
            default -> throw new UsageException("there is no request `" + request.text("request") + "`");
        };
        Execution execution = new Execution(new Observer() {});
        execution.attempt(
                request.find("program").map(JsonNode::asText).orElse("the model"),
                () -> work.accept(request, execution));
        return reply(
                execution.completedDocument(),
                execution.log().diagnostics().stream()
                        .map(found -> DiagnosticText.of(found, false))
                        .toList());
    }

    private static ObjectNode failure(String code, String message) {
        ObjectNode document = Json.object().put("ok", false);
        document.putArray("diagnostics")
                .addObject()
                .put("severity", "error")
                .put("code", code)
                .put("message", message);
        return reply(document, List.of(message));
    }

    private static ObjectNode reply(Result result) {
        return reply(result.json(), result.diagnostics());
    }

    private static ObjectNode reply(JsonNode document, List<String> printed) {
        ObjectNode reply = Json.object().set("document", document);
        return reply.set("printed", Json.strings(printed));
    }
}
