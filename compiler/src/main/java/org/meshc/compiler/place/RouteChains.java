package org.meshc.compiler.place;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.meshc.compiler.design.Stage;
import org.meshc.compiler.place.floorplan.Lattice;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.route.Net;
import org.meshc.compiler.place.route.Router;
import org.meshc.compiler.place.route.Routing;
import org.meshc.compiler.value.CompileError;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.text.Wording;

/** Gives plain routes between named ports to the router, and puts its answer into words. */
final class RouteChains {
    private final Site site;
    private final Lattice lattice;
    private final List<Subcircuit> routes;
    private final List<Net> nets;

    private RouteChains(Site site, List<Subcircuit> routes) {
        this.site = site;
        this.lattice = site.floorplan.lattice();
        this.routes = routes;
        this.nets = routes.stream().map(route -> net(route).orElseThrow()).toList();
    }

    /** The net of a subcircuit that is such a route. */
    static Optional<Net> net(Subcircuit subcircuit) {
        return subcircuit
                .asChain()
                .filter(chain -> chain.stages().get(0).value().equals(Stage.Route.SHORTEST))
                .filter(chain -> !chain.from().isEmpty() && !chain.to().isEmpty())
                .map(chain -> new Net(chain.from().get(0), chain.to().get(0)));
    }

    static void place(Site site, List<Subcircuit> routes) {
        if (!routes.isEmpty()) {
            new RouteChains(site, routes).place();
        }
    }

    private void place() {
        Routing routing = Router.route(site.floorplan, nets);
        if (routing instanceof Routing.Unreachable unreachable) {
            Net net = nets.get(unreachable.net());
            throw noWay(
                    site,
                    routes.get(unreachable.net()).span(),
                    OptionalInt.of(net.source()),
                    OptionalInt.of(net.sink()));
        }
        if (routing instanceof Routing.Congested congested) {
            throw new CompileError(explain(congested));
        }
        for (int index = 0; index < nets.size(); index++) {
            Routing.Way way = ((Routing.Done) routing).ways().get(index);
            Net net = nets.get(index);
            site.recordRoute(
                    routes.get(index),
                    0,
                    Placement.Route.along(lattice, net.source(), net.sink(), way.parts(), way.share(), List.of()));
        }
    }

    private Diagnostic explain(Routing.Congested congested) {
        List<String> left = IntStream.range(0, nets.size())
                .filter(net -> !congested.fitting().contains(net))
                .mapToObj(this::ends)
                .toList();
        Span span = routes.get(congested.second()).span();
        Diagnostic conflict = PlacementCode.ROUTES_CONFLICT
                .at(
                        span,
                        "the waveguides run out: the routes " + ends(congested.first()) + " and "
                                + ends(congested.second())
                                + " both want the one between " + name(congested.terminal()) + " and "
                                + name(lattice.mate(congested.terminal())))
                .withHelp("at least " + congested.fitting().size() + " of the " + nets.size() + " would fit"
                        + (left.size() == 1 ? ", without the one " + left.get(0) : "")
                        + "; or use other ports or a larger chip");
        Span other = routes.get(congested.first()).span();
        return other.equals(span) ? conflict : conflict.withNote(other, "the other route");
    }

    /** The error if light cannot get from one port to another even alone. An empty one is any spare port. */
    static Optional<CompileError> unreachable(Site site, Span span, OptionalInt source, OptionalInt sink) {
        boolean blocked = (source.isPresent() && sink.isPresent())
                ? !Router.joins(site.floorplan, new Net(source.getAsInt(), sink.getAsInt()))
                : IntStream.concat(source.stream(), sink.stream())
                        .anyMatch(port -> deadCellAt(site, port).isPresent());
        return blocked ? Optional.of(noWay(site, span, source, sink)) : Optional.empty();
    }

    private static CompileError noWay(Site site, Span span, OptionalInt source, OptionalInt sink) {
        Optional<String> walledIn = IntStream.concat(source.stream(), sink.stream())
                .boxed()
                .flatMap(port -> deadCellAt(site, port).stream())
                .findFirst();
        return new CompileError(
                PlacementCode.NO_ROUTE,
                span,
                "there is no way for light from " + port(source) + " to " + port(sink),
                walledIn.orElseGet(() -> alternatives(site, source.orElseThrow())));
    }

    private static Optional<String> deadCellAt(Site site, int port) {
        Lattice lattice = site.floorplan.lattice();
        int terminal = lattice.mate(lattice.portSlot(port));
        return terminal != Lattice.OPEN && site.floorplan.chip().dead().contains(Slot.partOf(terminal))
                ? Optional.of(
                        "port " + port + " is on cell " + Slot.partOf(terminal) + ", which is dead; use another port")
                : Optional.empty();
    }

    private static String alternatives(Site site, int source) {
        List<Integer> reachable = Router.reachable(site.floorplan, source);
        return reachable.isEmpty()
                ? "no usable port can be reached: the way is blocked by cells that are dead or set, or by other light"
                : "from there it can reach " + Wording.numbered("port", reachable);
    }

    private static String port(OptionalInt port) {
        return port.isPresent() ? "port " + port.getAsInt() : "any spare port";
    }

    private String ends(int net) {
        return "from port " + nets.get(net).source() + " to port "
                + nets.get(net).sink();
    }

    private String name(int terminal) {
        int part = Slot.partOf(terminal);
        if (terminal == Lattice.OPEN) {
            return "an open end";
        }
        if (lattice.portAt(terminal) >= 0) {
            return "port " + lattice.portAt(terminal);
        }
        return part < lattice.cells() ? "cell " + part : lattice.part(part).name();
    }
}
