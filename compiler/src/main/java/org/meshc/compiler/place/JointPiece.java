package org.meshc.compiler.place;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import org.meshc.compiler.place.graph.Extent;
import org.meshc.compiler.place.graph.Joint;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.model.Role;

/**
 * A part or a stage with one way through it. Pieces in a row make up a {@link Joint}.
 *
 * @param length in cells
 * @param extent what a route or a ring asks for, with no joints yet
 */
record JointPiece(
        Joint.Keep keep, double length, double phase, double wavelength, Joint.Label label, Optional<Extent> extent) {
    /** The pieces as one, with the place and the wavelength of the longest. Those given are for a row with none. */
    static JointPiece join(List<JointPiece> pieces, Span bareSpan, double bareWavelength) {
        Optional<JointPiece> longest = pieces.stream().max(Comparator.comparingDouble(JointPiece::length));
        List<Joint.Label> labels = pieces.stream().map(JointPiece::label).toList();
        List<Role> roles = labels.stream().map(Joint.Label::role).distinct().toList();
        Joint.Label label = new Joint.Label(
                name(labels),
                longest.map(piece -> piece.label.span()).orElse(bareSpan),
                roles.size() == 1 ? roles.get(0) : Role.ROUTE,
                labels.stream().flatMap(each -> each.freeShifters().stream()).toList(),
                labels.stream().map(Joint.Label::written).reduce(Joint.Written.NOTHING, Joint.Written::plus));
        return new JointPiece(
                pieces.stream()
                        .map(JointPiece::keep)
                        .reduce(Joint.Keep.LENGTH_AND_PHASE, BinaryOperator.maxBy(Comparator.naturalOrder())),
                pieces.stream().mapToDouble(JointPiece::length).sum(),
                pieces.stream().mapToDouble(JointPiece::phase).sum(),
                longest.map(JointPiece::wavelength).orElse(bareWavelength),
                label,
                pieces.stream().flatMap(piece -> piece.extent.stream()).reduce(JointPiece::sum));
    }

    /** Routes in a row add up to one. */
    static Extent sum(Extent one, Extent other) {
        if (one.measure() != other.measure()) {
            String message = "this chain asks for both a length and a delay";
            throw PlacementCode.UNPLACEABLE_CHAIN.error(one.span(), message, "give one of the two");
        }
        return new Extent(List.of(), one.measure(), one.target() + other.target(), one.span());
    }

    /** Such as {@code filter.arm + trim}: a part in the first one's component goes by its own name alone. */
    private static String name(List<Joint.Label> labels) {
        List<String> names = labels.stream()
                .map(Joint.Label::name)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
        String first = names.isEmpty() ? "" : names.get(0);
        String component = first.substring(0, first.lastIndexOf('.') + 1);
        return names.stream()
                .skip(1)
                .map(name -> " + " + name.substring(name.startsWith(component) ? component.length() : 0))
                .collect(Collectors.joining("", first, ""));
    }
}
