package org.meshc.engine.result;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.compiler.design.StatedRequirement;
import org.meshc.runtime.io.Json;
import org.meshc.runtime.lab.imperfect.Imperfections;
import org.meshc.runtime.lab.imperfect.Yield;
import org.meshc.runtime.learn.report.ResultsJson;
import org.meshc.runtime.math.Seed;

/**
 * The share of imperfect chips that meet each requirement.
 *
 * @param requirements each as the program wrote it
 * @param refitted the same chips, each fitted again; empty for a circuit with no fit
 */
public record YieldReport(List<String> requirements, Yield chips, Optional<Yield> refitted) {
    /** Where a JSON document has the figures of imperfect chips. */
    public static final String KEY = "imperfect_chips";

    /** Judges a circuit's requirements on imperfect copies of it. */
    static YieldReport of(CompiledCircuit compiled, Imperfections imperfections, Seed repeat) {
        return new YieldReport(
                compiled.design().requirements().stream()
                        .filter(stated -> stated.value().isOfOneChip())
                        .map(StatedRequirement::text)
                        .toList(),
                compiled.judgeChips(),
                compiled.fit().map(fit -> Yield.refitted(compiled.analysis(), imperfections, fit, repeat)));
    }

    public ObjectNode json() {
        ObjectNode node = describe(chips, Json.object().put("chips", chips.met().size()));
        refitted.ifPresent(again -> describe(again, node.putObject("refitted")));
        return node;
    }

    private ObjectNode describe(Yield study, ObjectNode node) {
        study.shareMeetingAll().ifPresent(share -> node.put("yield", share));
        ArrayNode each = node.putArray("requirements");
        for (int index = 0; index < requirements.size(); index++) {
            each.addObject().put("require", requirements.get(index)).put("share", study.share(index));
        }
        CircuitFields.suffixes(study.figures().keySet())
                .forEach((figure, suffix) -> node.set(
                        figure.key() + suffix,
                        ResultsJson.spread(study.spread(figure).orElseThrow())));
        return node;
    }
}
