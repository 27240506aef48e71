package org.meshc.compiler.place;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.meshc.compiler.design.Chain;
import org.meshc.compiler.design.Stage;
import org.meshc.compiler.place.elm.AnnealingCache;
import org.meshc.compiler.place.elm.Pipeline;
import org.meshc.compiler.place.elm.PipelineOutcome;
import org.meshc.compiler.place.elm.PipelinePlacer;
import org.meshc.compiler.place.floorplan.Fabric;
import org.meshc.compiler.value.CompileError;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.model.Modulation;
import org.meshc.runtime.text.Wording;

/** Gives a chain with an encoder or a random region to the pipeline placer, and puts its answer into words. */
record PipelineChain(Chain chain, List<Located<Stage.Encoder>> encoders, List<Located<Stage.RandomRegion>> regions) {
    static void place(Site site, Chain chain, AnnealingCache searches) {
        PipelineChain stages =
                new PipelineChain(chain, stages(chain, Stage.Encoder.class), stages(chain, Stage.RandomRegion.class));
        stages.requireMatchingPins(site);
        PipelineOutcome outcome = new PipelinePlacer(Fabric.of(site.floorplan, true))
                .place(stages.pipeline(), site.wavelength(chain.sources()), site.encoders, searches);
        if (!(outcome instanceof PipelineOutcome.Placed placed)) {
            throw stages.explain((PipelineOutcome.Shortage) outcome);
        }
        site.connect(chain, placed.sources(), placed.sinks());
        placed.encoders().stream().filter(cell -> !site.encoders.contains(cell)).forEach(site.encoders::add);
        site.references.addAll(placed.references());
        Iterator<Integer> cells = placed.encoders().iterator();
        for (Located<Stage.Encoder> layer : stages.encoders) {
            for (Modulation modulation : layer.value().arms()) {
                int cell = cells.next();
                if (!modulation.equals(Modulation.PLAIN)) {
                    site.modulations.put(cell, modulation);
                }
            }
        }
    }

    /** A chain's stages of one type, in order. */
    private static <T> List<Located<T>> stages(Chain chain, Class<T> type) {
        return chain.stages().stream()
                .filter(stage -> type.isInstance(stage.value()))
                .map(stage -> new Located<>(type.cast(stage.value()), stage.span()))
                .toList();
    }

    private int features() {
        return encoders.isEmpty() ? 0 : encoders.get(0).value().features();
    }

    private Pipeline pipeline() {
        int arms = chain.stages().get(0).value() instanceof Stage.Splitter splitter
                ? splitter.outputs()
                : Math.max(1, chain.from().size());
        boolean isResonant = regions.stream().anyMatch(stage -> stage.value().resonant());
        Pipeline.Region region = isResonant ? Pipeline.Region.RESONANT : Pipeline.Region.FEED_FORWARD;
        int outputs = regions.isEmpty()
                ? arms
                : regions.get(regions.size() - 1).value().outputs();
        boolean isPhased =
                !encoders.isEmpty() && encoders.get(0).value().arms().get(0).isPhase();
        List<Integer> layers =
                encoders.stream().skip(1).map(layer -> layer.value().features()).toList();
        return new Pipeline(
                chain.from(),
                arms,
                features(),
                regions.isEmpty() ? Pipeline.Region.NONE : region,
                outputs,
                chain.to(),
                isPhased,
                layers);
    }

    private void requireMatchingPins(Site site) {
        long pinned = site.encoders.stream()
                .filter(cell -> !site.floorplan.carriesLight(cell))
                .count();
        if (pinned != 0 && encoders.size() > 1) {
            String message = "the placer chooses the cells of a chain with several encoders, but the program sets some";
            throw PlacementCode.ENCODERS_DISAGREE.error(
                    encoders.get(1).span(), message, "do not set any encoder cells");
        }
        if (pinned != 0 && !encoders.isEmpty() && pinned != features()) {
            String message = "this stage has " + Wording.count(features(), "feature") + ", but the program sets "
                    + Wording.count(pinned, "encoder");
            String help = "set a cell for every feature, or none";
            throw PlacementCode.ENCODERS_DISAGREE.error(encoders.get(0).span(), message, help);
        }
    }

    private CompileError explain(PipelineOutcome.Shortage shortage) {
        int needed = shortage.needed();
        int available = shortage.available();
        String message = switch (shortage.resource()) {
            case ARM_LIMIT -> "the placer takes at most " + available + " arms, not " + needed;
            case OUTPUT_LIMIT -> "the placer takes at most " + available + " outputs, not " + needed;
            case PORTS -> "not enough ports: this needs " + needed + ", but the chip has " + available + " available";
            case CELLS ->
                "not enough cells: this needs at least " + needed + ", but the chip has " + available + " available";
            case ARMS ->
                "not enough room for the arms: the best placement found has " + available + " of the " + needed;
            case OUTPUTS ->
                "not enough paths to ports: the best placement found reaches " + available + " of the " + needed
                        + " outputs";
            case LOOPS -> "the chip has no unused closed loop for a resonant region";
        };
        Span arms = encoders.isEmpty() ? chain.span() : encoders.get(0).span();
        Span outputs =
                regions.isEmpty() ? arms : regions.get(regions.size() - 1).span();
        String help = shortage.smaller().map(this::suggestion).orElse("use a larger chip, or set fewer cells");
        return switch (shortage.resource()) {
            case ARM_LIMIT, CELLS, ARMS -> PlacementCode.DOES_NOT_FIT.error(arms, message, help);
            case OUTPUT_LIMIT, PORTS, OUTPUTS -> PlacementCode.DOES_NOT_FIT.error(outputs, message, help);
            case LOOPS -> PlacementCode.NO_RING.error(outputs, message, "leave out `resonant`, or use a lattice");
        };
    }

    /** A smaller pipeline, as a program would write it. */
    private String suggestion(Pipeline pipeline) {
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
        String data = ", with `frames` or `encode = pca(" + pipeline.features() + ")` for the data";
        return String.join(" -> ", stages) + inputs + " can be placed" + (pipeline.features() < features() ? data : "")
                + "; or use a larger chip";
    }
}
