package org.meshc.compiler.place;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.meshc.compiler.design.Chain;
import org.meshc.compiler.design.Stage;
import org.meshc.compiler.place.elm.AnnealingCache;
import org.meshc.compiler.place.elm.Pipeline;
import org.meshc.compiler.place.elm.PipelineOutcome;
import org.meshc.compiler.place.elm.PipelinePlacer;
import org.meshc.compiler.place.elm.Placed;
import org.meshc.compiler.value.CompileError;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.model.Modulation;
import org.meshc.runtime.text.Wording;

/** Gives a chain with an encoder or a random region to the pipeline placer, and puts its answer into words. */
final class PipelineChain {
    private final Chain chain;
    private final List<Located<Stage.Encoder>> layers;
    private final Optional<Located<Stage.Encoder>> encoder;
    private final Optional<Located<Stage.RandomRegion>> random;

    private PipelineChain(Chain chain) {
        this.chain = chain;
        this.layers = Site.stages(chain, Stage.Encoder.class);
        this.encoder = layers.stream().findFirst();
        this.random = Site.stages(chain, Stage.RandomRegion.class).stream().reduce((earlier, last) -> last);
    }

    static void place(Site site, Chain chain, AnnealingCache searches) {
        PipelineChain stages = new PipelineChain(chain);
        stages.requireMatchingPins(site);
        PipelineOutcome fit = PipelinePlacer.place(
                site.floorplan, stages.pipeline(), site.wavelength(chain), site.encoders, searches);
        if (!(fit instanceof Placed placed)) {
            throw stages.explain((PipelineOutcome.Shortage) fit);
        }
        site.connect(chain, placed.sources(), placed.sinks());
        site.encoders.addAll(placed.encoders().stream()
                .filter(cell -> !site.encoders.contains(cell))
                .toList());
        List<Modulation> modulations = stages.layers.stream()
                .flatMap(layer -> layer.value().arms().stream())
                .toList();
        for (int index = 0; index < modulations.size(); index++) {
            if (!modulations.get(index).equals(Modulation.PLAIN)) {
                site.modulations.put(placed.encoders().get(index), modulations.get(index));
            }
        }
        site.references.addAll(placed.references());
    }

    private Pipeline pipeline() {
        int arms = Site.stages(chain, Stage.Splitter.class).stream()
                .mapToInt(splitter -> splitter.value().outputs())
                .findFirst()
                .orElse(Math.max(1, chain.from().size()));
        Pipeline.Region region = random.map(last -> Site.stages(chain, Stage.RandomRegion.class).stream()
                                .anyMatch(stage -> stage.value().resonant())
                        ? Pipeline.Region.RESONANT
                        : Pipeline.Region.FEED_FORWARD)
                .orElse(Pipeline.Region.NONE);
        int features = encoder.map(stage -> stage.value().features()).orElse(0);
        return new Pipeline(
                chain.from(),
                arms,
                features,
                region,
                random.map(stage -> stage.value().outputs()).orElse(arms),
                chain.to(),
                encoder.filter(stage -> stage.value().arms().get(0).isPhase()).isPresent(),
                layers.stream().skip(1).map(layer -> layer.value().features()).toList());
    }

    private void requireMatchingPins(Site site) {
        int pinned = (int) site.encoders.stream()
                .filter(cell -> !site.floorplan.carriesLight(cell))
                .count();
        if (pinned != 0 && layers.size() > 1) {
            throw new CompileError(
                    PlacementCode.ENCODERS_DISAGREE,
                    layers.get(1).span(),
                    "the placer chooses the cells of a chain with several encoders, but the program sets some",
                    "set none");
        }
        if (encoder.isPresent()
                && pinned != 0
                && pinned != encoder.get().value().features()) {
            throw new CompileError(
                    PlacementCode.ENCODERS_DISAGREE,
                    encoder.get().span(),
                    "this stage has " + Wording.count(encoder.get().value().features(), "feature")
                            + ", but the program sets " + Wording.count(pinned, "encoder"),
                    "set a cell for every feature, or none");
        }
    }

    private String reduction(Pipeline smaller) {
        return encoder.filter(stage -> smaller.features() < stage.value().features())
                .map(stage -> ", with `frames` or `encode = pca(" + smaller.features() + ")` for the data")
                .orElse("");
    }

    private CompileError explain(PipelineOutcome.Shortage shortage) {
        int needed = shortage.needed();
        int available = shortage.available();
        Span arms = encoder.map(Located::span).orElse(chain.span());
        Span outputs = random.map(Located::span).orElse(arms);
        String help = shortage.smaller()
                .map(smaller -> text(smaller) + " would fit" + reduction(smaller) + "; or use a larger chip")
                .orElse("use a larger chip, or set fewer cells");
        return switch (shortage.resource()) {
            case ARM_LIMIT -> unfit(arms, "the placer takes at most " + available + " arms, not " + needed, help);
            case OUTPUT_LIMIT ->
                unfit(outputs, "the placer takes at most " + available + " outputs, not " + needed, help);
            case PORTS ->
                unfit(
                        outputs,
                        "the ports run out: this needs " + needed + ", and the chip has " + available + " to spare",
                        help);
            case CELLS ->
                unfit(
                        arms,
                        "the cells run out: this needs at least " + needed + ", and the chip has " + available
                                + " to spare",
                        help);
            case ARMS ->
                unfit(
                        arms,
                        "the room for arms runs out: the best placement found has " + available + " of the " + needed,
                        help);
            case OUTPUTS ->
                unfit(
                        outputs,
                        "the ways to ports run out: the best placement found lights " + available + " of the " + needed
                                + " outputs",
                        help);
            case LOOPS ->
                new CompileError(
                        PlacementCode.NO_RING,
                        outputs,
                        "the chip has no closed track to spare for a resonant region",
                        "leave out `resonant`, or use a lattice");
        };
    }

    private static CompileError unfit(Span span, String message, String help) {
        return new CompileError(PlacementCode.DOES_NOT_FIT, span, message, help);
    }

    /** A pipeline as a program would write it. */
    private static String text(Pipeline pipeline) {
        List<String> stages = new ArrayList<>();
        if (pipeline.arms() > Math.max(1, pipeline.sources().size())) {
            stages.add("splitter(" + pipeline.arms() + ")");
        }
        int references = pipeline.arms() - pipeline.features();
        if (pipeline.features() > 0) {
            stages.add((pipeline.phased() ? "phase_encoder(" : "encoder(") + pipeline.features()
                    + (references > 0 ? ", references = " + references : "") + ")");
        }
        pipeline.layers().forEach(size -> stages.add("random(" + size + ") -> encoder(" + size + ")"));
        if (pipeline.region() != Pipeline.Region.NONE) {
            stages.add("random(" + pipeline.outputs()
                    + (pipeline.region() == Pipeline.Region.RESONANT ? ", resonant = true)" : ")"));
        }
        String inputs = pipeline.sources().size() > 1 ? ", from the first " + pipeline.arms() + " ports," : "";
        return String.join(" -> ", stages) + inputs;
    }
}
