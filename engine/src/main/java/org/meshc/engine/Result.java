package org.meshc.engine;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.Serializable;
import java.util.List;
import org.meshc.engine.run.Execution;
import org.meshc.grammar.source.DiagnosticText;
import org.meshc.runtime.io.Json;

/** What a request found. It is immutable and serializable. */
public final class Result implements Serializable {
    private static final long serialVersionUID = 1;

    private final ObjectNode document;
    private final List<String> diagnostics;

    Result(Execution execution) {
        document = execution.completedDocument();
        diagnostics = execution.log().diagnostics().stream()
                .map(found -> DiagnosticText.of(found, false))
                .toList();
    }

    private Result(ObjectNode document, String message) {
        this.document = document;
        diagnostics = List.of(message);
    }

    /** For a front end to report a request that could not run, in the form of any other result. */
    public static Result failure(String code, String message) {
        ObjectNode document = Json.object().put("ok", false);
        document.putArray("diagnostics")
                .addObject()
                .put("severity", "error")
                .put("code", code)
                .put("message", message);
        return new Result(document, message);
    }

    /** False if the program or its data is at fault. */
    public boolean ok() {
        return document.path("ok").asBoolean();
    }

    /** The errors and warnings, as the command prints them. */
    public List<String> diagnostics() {
        return diagnostics;
    }

    /** A copy of the document that the command prints with {@code --json}, which docs/files.md describes. */
    public JsonNode json() {
        return document.deepCopy();
    }

    /** This result if it is {@link #ok}, and otherwise an {@link IllegalStateException} with its diagnostics. */
    public Result orThrow() {
        if (!ok()) {
            throw new IllegalStateException(String.join("\n", diagnostics));
        }
        return this;
    }
}
