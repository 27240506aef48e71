package org.meshc.compiler.place;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.meshc.compiler.place.assign.PlacementSearch;
import org.meshc.compiler.place.floorplan.Fabric;
import org.meshc.compiler.place.floorplan.Floorplan;
import org.meshc.compiler.place.graph.Embedding;
import org.meshc.compiler.place.graph.Extent;
import org.meshc.compiler.place.graph.Joint;
import org.meshc.compiler.place.graph.Mixer;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.compiler.place.graph.Outlet;
import org.meshc.compiler.place.trim.Trimmer;
import org.meshc.runtime.circuit.model.Role;

/** The searches of a device's states, so that netlists which differ only in couplings and phases get the same cells. Not for several threads. */
final class Embeddings {
    private record JointShape(int from, int to, Joint.Keep keep, long length, boolean hasFreeShifters) {}

    private record ExtentShape(List<Integer> joints, Extent.Measure measure, double target) {}

    /** All that decides where a graph can lie. */
    private record Problem(
            List<Boolean> trimmed,
            List<Outlet> outlets,
            List<JointShape> joints,
            List<ExtentShape> extents,
            List<Role> roles,
            List<Integer> turns,
            List<Integer> held,
            List<Integer> sparePorts) {
        static Problem of(Fabric fabric, MixerGraph graph) {
            Floorplan floorplan = fabric.floorplan;
            return new Problem(
                    graph.mixers.stream().map(Mixer::isTrimmed).toList(),
                    graph.outlets,
                    graph.joints.stream()
                            .map(joint -> new JointShape(
                                    joint.from(),
                                    joint.to(),
                                    joint.keep(),
                                    Math.round(joint.length() / Fabric.ROUNDING),
                                    joint.hasFreeShifters()))
                            .toList(),
                    graph.extents.stream()
                            .map(extent -> new ExtentShape(extent.joints(), extent.measure(), extent.target()))
                            .toList(),
                    floorplan.roles(),
                    fabric.parts()
                            .mapToObj(part -> floorplan.splits(part) ? 0 : floorplan.turn(part))
                            .toList(),
                    IntStream.range(0, fabric.outside)
                            .filter(floorplan::isHeld)
                            .boxed()
                            .toList(),
                    floorplan.sparePorts());
        }
    }

    private final Map<Problem, PlacementSearch.SearchResult> found = new HashMap<>();

    /** Searches, unless an earlier state's placement can be given this one's phases. */
    PlacementSearch.SearchResult search(Fabric fabric, MixerGraph graph) {
        Problem problem = Problem.of(fabric, graph);
        PlacementSearch.SearchResult known = found.get(problem);
        if (known != null) {
            Embedding same = new Embedding(
                    graph, known.furthest().slots(), known.furthest().walks());
            if (!known.isPlaced() || new Trimmer(fabric.floorplan, same).canTrim()) {
                return new PlacementSearch.SearchResult(known.isPlaced(), same, known.stuckAt(), known.isExhaustive());
            }
        }
        PlacementSearch.SearchResult result = PlacementSearch.run(fabric, graph);
        found.putIfAbsent(problem, result);
        return result;
    }
}
