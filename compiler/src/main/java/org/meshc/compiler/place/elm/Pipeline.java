package org.meshc.compiler.place.elm;

import java.util.List;

/**
 * Light divided into arms, some of which pass an encoder, and mixed on the way to the outputs.
 *
 * @param sources no port, for the placer to choose one; one port, whose light is split; or one port for each arm
 * @param features how many of the arms have an encoder. Where there are any, the other arms are references
 * @param sinks one port for each output, or none for the placer to choose them
 * @param phased whether the arms' encoders show phases
 * @param layers how many encoders each later layer has, within the random region
 */
public record Pipeline(
        List<Integer> sources,
        int arms,
        int features,
        Region region,
        int outputs,
        List<Integer> sinks,
        boolean phased,
        List<Integer> layers) {
    /** What lies between the arms and the outputs. */
    public enum Region {
        /** Nothing: each arm goes to an output of its own. */
        NONE,
        FEED_FORWARD,
        RESONANT
    }

    public Pipeline {
        sources = List.copyOf(sources);
        sinks = List.copyOf(sinks);
        layers = List.copyOf(layers);
    }

    int laterEncoders() {
        return layers.stream().mapToInt(size -> size).sum();
    }

    /** Whether the detectors read products of phases, among which the reference is an arm like any other. */
    boolean readsPhases() {
        return phased && mixes() && columns() > 1;
    }

    /** Whether they read each amplitude's product with a reference. */
    boolean readsReference() {
        return !readsPhases() && columns() > signals();
    }

    boolean mixes() {
        return region != Region.NONE;
    }

    boolean hasPortForEachArm() {
        return sources.size() > 1;
    }

    /** How many arms must have an encoder's cell. With no random region, the references have one too. */
    int modulatedArms() {
        return mixes() ? features : arms;
    }

    /** How many arms carry signals that vary apart from each other. */
    int signals() {
        return modulatedArms() == 0 ? arms : modulatedArms();
    }

    /** The signals, and one more for all the reference arms together, since those are coherent. */
    int columns() {
        return Math.min(arms, signals() + 1);
    }

    /** The same kind of pipeline in a smaller size. */
    Pipeline shrunk(int fewerArms, int fewerOutputs) {
        int fewerFeatures = features == 0 ? 0 : Math.max(1, features - (arms - fewerArms));
        int kept = mixes() ? fewerOutputs : fewerArms;
        return new Pipeline(
                sources.subList(0, Math.min(sources.size(), fewerArms)),
                fewerArms,
                fewerFeatures,
                region,
                kept,
                sinks.subList(0, Math.min(sinks.size(), kept)),
                phased,
                layers.stream()
                        .map(size -> Math.max(1, size - (arms - fewerArms)))
                        .toList());
    }
}
