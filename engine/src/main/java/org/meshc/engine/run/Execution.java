package org.meshc.engine.run;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.InputCode;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Location;
import org.meshc.grammar.source.Log;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.InputSnapshot;
import org.meshc.runtime.io.Json;
import org.meshc.runtime.io.OutputFolder;

/** One running request: its diagnostics, its JSON document and its output folder. */
public final class Execution {
    private final Observer observer;
    private final Log log = new Log();
    private @Nullable ObjectNode document;
    private @Nullable OutputFolder output;

    public Execution(Observer observer) {
        this.observer = observer;
    }

    /** Does the work, and turns a user's fault into a diagnostic. One that has no place of its own is the subject's. */
    public void attempt(String subject, Runnable work) {
        Location whole = new Location(subject, 0, 0, null);
        try {
            InputSnapshot.during(work);
        } catch (InputException fault) {
            log.report(InputCode.diagnose(fault, whole));
        } catch (CompileError fault) {
            fault.diagnostic().ifPresent(log::report);
        } catch (OutOfMemoryError exhausted) {
            String message = "this job needs more than the "
                    + (Runtime.getRuntime().maxMemory() >> 20) + " MB of memory that it may use here";
            log.report(InputCode.diagnose(new InputException(InputException.Kind.NOT_ENOUGH_MEMORY, message), whole));
        } finally {
            close();
        }
        observer();
    }

    /** The observer, after it has been given the diagnostics so far. */
    public Observer observer() {
        observer.diagnosed(log.diagnostics());
        return observer;
    }

    public void say(String sentence) {
        observer().remark(sentence);
    }

    /** Opens the folder that this run writes to. */
    public void open(Path folder) {
        output = OutputFolder.open(folder);
    }

    /** Keeps these files and folders from being replaced. */
    public void reads(Collection<Path> inputs) {
        if (output != null) {
            output.protect(inputs);
        }
    }

    /** The folder that was opened. */
    public OutputFolder output() {
        return Objects.requireNonNull(output);
    }

    /** Puts the run's files in place, and then says the message. Names what is there from other runs. */
    public List<String> commit(String message) {
        OutputFolder.CommitSummary outcome = output().commit();
        say(message);
        outcome.diverted().forEach((taken, other) -> {
            document().withObjectProperty("written_beside").put(taken.toString(), other.toString());
            say("kept your " + taken + "; the new one is " + other.getFileName());
        });
        return outcome.notRenewed();
    }

    /** Drops whatever was not committed. */
    private void close() {
        if (output != null) {
            output.close();
        }
    }

    public Log log() {
        return log;
    }

    /** Each step adds its keys to it. */
    public ObjectNode document() {
        if (document == null) {
            document = Json.object().put("ok", false);
            document.putArray("diagnostics");
        }
        return document;
    }

    /** The document as it stands, with the diagnostics so far. */
    public ObjectNode completedDocument() {
        ArrayNode diagnostics = document().put("ok", !log.hasErrors()).putArray("diagnostics");
        for (Diagnostic diagnostic : log.diagnostics()) {
            ObjectNode entry = diagnostics
                    .addObject()
                    .put("severity", diagnostic.code().severity().label())
                    .put("code", diagnostic.code().id());
            ArrayNode notes = locate(entry, diagnostic.message(), diagnostic.location())
                    .put("help", diagnostic.help())
                    .putArray("notes");
            diagnostic.notes().forEach(note -> locate(notes.addObject(), note.value(), Location.of(note.span())));
        }
        return document();
    }

    private static ObjectNode locate(ObjectNode entry, String message, Location location) {
        return entry.put("message", message)
                .put("file", location.file())
                .put("line", location.line())
                .put("column", location.column());
    }
}
