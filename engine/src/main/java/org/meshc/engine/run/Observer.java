package org.meshc.engine.run;

import java.util.List;
import org.meshc.engine.result.StudyResult;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.task.Progress;

/** Receives what a request finds as soon as it is found, on the thread that made the request. */
public interface Observer {
    default Progress progress() {
        return Progress.SILENT;
    }

    /** All the diagnostics so far, each time that there may be more. */
    default void diagnosed(List<Diagnostic> diagnostics) {}

    /** The circuits and benches, even if a check failed. */
    default void checked(StudyResult study) {}

    default void trained(StudyResult study) {}

    /** The scores are {@code [row][class]}, or none. */
    default void predicted(Labels predictions, double[][] scores) {}

    /** What was written, or what to do next. */
    default void remark(String sentence) {}
}
