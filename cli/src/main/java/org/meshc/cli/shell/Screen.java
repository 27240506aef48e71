package org.meshc.cli.shell;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.meshc.cli.text.StudySummary;
import org.meshc.cli.text.TrainingSummary;
import org.meshc.engine.result.StudyResult;
import org.meshc.engine.run.Observer;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.DiagnosticText;
import org.meshc.grammar.source.Log;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.io.CsvWriter;
import org.meshc.runtime.task.Progress;

/** Shows what the engine finds. With {@code --json}, standard output is kept for the document. */
final class Screen implements Observer {
    private final Streams streams;
    private final boolean json;
    private final Set<Diagnostic> shown = new LinkedHashSet<>();

    Screen(Streams streams, boolean json) {
        this.streams = streams;
        this.json = json;
    }

    @Override
    public Progress progress() {
        return ProgressBars.on(streams);
    }

    @Override
    public void diagnosed(List<Diagnostic> diagnostics) {
        for (Diagnostic diagnostic : diagnostics) {
            if (shown.add(diagnostic)) {
                streams.err()
                        .println(DiagnosticText.of(
                                diagnostic, streams.interactive() && System.getenv("NO_COLOR") == null));
            }
        }
    }

    @Override
    public void checked(StudyResult study) {
        remark(StudySummary.of(study));
    }

    @Override
    public void trained(StudyResult study) {
        remark(TrainingSummary.of(study));
    }

    @Override
    public void predicted(Labels predictions, double[][] scores) {
        if (json) {
            return;
        }
        Writer out = new BufferedWriter(new OutputStreamWriter(streams.out(), StandardCharsets.UTF_8));
        try {
            CsvWriter csv = new CsvWriter(out);
            List<String> header = new ArrayList<>(List.of("row"));
            header.addAll(predictions.columns("predicted"));
            predictions.classes().stream()
                    .filter(name -> scores.length > 0)
                    .forEach(name -> header.add("score_" + name));
            csv.row(header);
            for (int row = 0; row < predictions.rows(); row++) {
                csv.integer(row);
                for (double value : predictions.select(predictions.values(), new int[] {row})) {
                    csv.text(predictions.text(value));
                }
                for (double score : scores.length > 0 ? scores[row] : new double[0]) {
                    csv.number(score);
                }
                csv.endRow();
            }
            out.flush();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    @Override
    public void remark(String sentence) {
        if (!json) {
            streams.out().println(sentence);
            streams.out().flush();
        }
    }

    /** Counts the errors for the user, and gives the exit status. */
    int finish() {
        List<Diagnostic> errors = shown.stream().filter(Diagnostic::isError).toList();
        if (errors.isEmpty()) {
            return Invocation.DONE;
        }
        String count = errors.size() == 1
                ? "1 error"
                : (shown.size() >= Log.LIMIT ? "At least " : "") + errors.size() + " errors";
        streams.err().println(count + ". `meshc explain " + errors.get(0).code().id() + "` says more.");
        return errors.stream().anyMatch(error -> error.location().file().startsWith("--"))
                ? Invocation.WRONG_USAGE
                : Invocation.PROGRAM_AT_FAULT;
    }
}
