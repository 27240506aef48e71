package org.meshc.engine;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import org.meshc.compiler.Compilation;
import org.meshc.engine.output.Destination;
import org.meshc.engine.run.Execution;
import org.meshc.runtime.cache.LruCache;
import org.meshc.runtime.lab.model.LabModel;

/**
 * A request for arrays, with no output folder, from a caller that stays alive and asks again and again. The classes
 * such as {@link CircuitQueries} make them, and {@link Engine#answer} runs them.
 */
public final class Query {
    /** What a query works with. The models are those opened last, by the bytes of their files. */
    record Context(
            Execution execution, Compilations compilations, LruCache<ByteBuffer, LabModel> models, Destination arrays) {
        Compilation single(ProgramRequest program) {
            return compilations.single(program, false, execution.log());
        }

        /** The same, where free values need no fit. */
        Compilation tunable(ProgramRequest program) {
            return compilations.single(program, true, execution.log());
        }

        List<Compilation> study(ProgramRequest program) {
            return compilations.study(program, execution.log());
        }

        ObjectNode document() {
            return execution.document();
        }
    }

    /** The file that a fault with no place of its own is reported at. */
    final String subject;

    final Consumer<Context> work;

    Query(String subject, Consumer<Context> work) {
        this.subject = subject;
        this.work = work;
    }
}
