package org.meshc.compiler.check;

import java.util.BitSet;
import java.util.List;
import org.meshc.compiler.design.CircuitCode;
import org.meshc.grammar.source.Log;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.solve.SignalFlow;
import org.meshc.runtime.text.Wording;

/** No reading may depend on a dead cell, whatever state it is in. */
public final class DeadCellCheck implements Check {
    @Override
    public void run(CompiledCircuit compiled, Log log) {
        Layout layout = compiled.circuit().layout();
        if (layout.chip().dead().isEmpty()) {
            return;
        }
        BitSet lit = SignalFlow.possible(compiled.circuit())
                .between(SignalFlow.launchedByLasers(layout), SignalFlow.arrivingAtDetectors(layout));
        List<Integer> onTheWay = lit.stream()
                .map(layout.wiring()::partOf)
                .distinct()
                .filter(layout.chip().dead()::contains)
                .boxed()
                .toList();
        if (!onTheWay.isEmpty()) {
            String cells = Wording.numbered("cell", onTheWay);
            log.report(CircuitCode.DEAD_CELL
                    .at(
                            compiled.span(),
                            "light can reach a detector through dead " + cells,
                            "set the cells so that the light avoids them")
                    .withNote(compiled.design().options().dead().span(), "the dead cells are listed here"));
        }
    }
}
