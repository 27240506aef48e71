package org.meshc.compiler.netlist;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.meshc.compiler.design.CircuitCode;
import org.meshc.compiler.netlist.Face.End;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.ListValue;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.model.Chip;
import org.meshc.runtime.text.Wording;

/** The meaning of {@code a -> b}. */
public final class Joints {
    private Joints() {}

    /** Joins the {@code out} bus of one value to the {@code in} bus of the next. */
    public static void connect(Netlist netlist, Located<Value> from, Located<Value> to) {
        List<Face> outputs = bus(from, Instance.OUT);
        if (to.value() instanceof Instance instance) {
            instance.offer(outputs.size());
        }
        List<Face> inputs = bus(to, Instance.IN);
        if (outputs.size() != inputs.size()) {
            String help = outputs.size() == 1
                    ? "put a splitter(" + inputs.size() + ") before it, or select one terminal by index"
                    : "make the widths equal, or select terminals by index";
            String message = "this takes " + terminals(inputs.size()) + ", but is fed " + outputs.size();
            Diagnostic mismatch = CircuitCode.WIDTH_MISMATCH.at(to.span(), message, help);
            throw new CompileError(mismatch.withNote(from.span(), "this gives " + terminals(outputs.size())));
        }
        for (int index = 0; index < outputs.size(); index++) {
            Face output = facing(outputs.get(index), inputs.get(index));
            Face input = facing(inputs.get(index), outputs.get(index));
            String which = outputs.size() == 1 ? "this terminal" : "terminal " + index + " of this bus";
            claim(netlist, output, from.span(), which);
            claim(netlist, input, to.span(), which);
            output.mate = input;
            input.mate = output;
            output.leads = true;
        }
    }

    private static String terminals(int count) {
        return Wording.count(count, "terminal");
    }

    private static List<Face> bus(Located<Value> link, String end) {
        List<Face> faces = new ArrayList<>();
        ListValue.flatten(link.value(), leaf -> {
            Value bus = leaf instanceof Instance instance ? instance.member(end, link.span()) : leaf;
            ListValue.flatten(bus, face -> {
                if (!(face instanceof Face terminal)) {
                    throw Types.mismatch("a part, a port or a terminal", face, link.span());
                }
                faces.add(terminal);
            });
        });
        return faces;
    }

    /** Lasers, their modulators and detectors take a port's outer face. */
    private static Face facing(Face face, Face partner) {
        boolean inner = face.end instanceof End.OfPort port && !port.isOuter();
        return inner && (partner.end instanceof End.Instrument || partner.end instanceof End.InFibre)
                ? face.outer()
                : face;
    }

    private static void claim(Netlist netlist, Face face, Span span, String which) {
        int port = face.port().orElse(-1);
        Optional<Chip> chip = netlist.chip();
        if (chip.isPresent() && chip.get().unusablePorts().contains(port)) {
            List<Integer> usable = IntStream.range(0, chip.get().wiring().ports())
                    .filter(each -> !chip.get().unusablePorts().contains(each))
                    .boxed()
                    .toList();
            String message = "no fibre reaches port " + port + " of this chip";
            String help = "the usable ports are " + Wording.runs(usable);
            throw new CompileError(CircuitCode.UNUSABLE_PORT, span, message, help);
        }
        if (face.joinedAt != null) {
            Diagnostic twice = CircuitCode.JOINED_TWICE.at(span, which + " is already connected");
            String help = "to split the light, use a coupler or a splitter";
            throw CompileError.repeated(twice.withHelp(help), face.joinedAt, "it was first connected here");
        }
        face.joinedAt = span;
    }
}
