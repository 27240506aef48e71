package org.meshc.compiler.place;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.meshc.compiler.design.Chain;
import org.meshc.compiler.design.Stage;
import org.meshc.compiler.place.floorplan.Fabric;
import org.meshc.compiler.place.floorplan.Lattice;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.route.Conflict;
import org.meshc.compiler.place.route.NetRoute;
import org.meshc.compiler.place.route.Router;
import org.meshc.compiler.value.CompileError;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.text.Wording;

/** Gives plain routes between named ports to the router, and puts its answer into words. */
final class RouteChains {
    private final Site site;
    private final Lattice lattice;
    private final Router router;

    /** It routes on the site as that is now. */
    RouteChains(Site site) {
        this.site = site;
        lattice = site.floorplan.lattice();
        router = new Router(Fabric.of(site.floorplan, true));
    }

    static boolean isPlainRoute(Subcircuit subcircuit) {
        Optional<Chain> named = subcircuit
                .asChain()
                .filter(chain -> !chain.from().isEmpty() && !chain.to().isEmpty());
        return named.isPresent() && named.get().stages().get(0).value().equals(Stage.Route.SHORTEST);
    }

    void place(List<Subcircuit> subcircuits) {
        List<NetRoute> alone = new ArrayList<>();
        for (Subcircuit subcircuit : subcircuits) {
            Chain chain = subcircuit.asChain().orElseThrow();
            alone.add(alone(subcircuit.span(), chain.from().get(0), chain.to().get(0)));
        }
        Router.Routing routing = router.together(alone);
        Conflict.among(routing.routes()).ifPresent(conflict -> {
            throw explain(conflict, routing, subcircuits);
        });
        for (int net = 0; net < alone.size(); net++) {
            NetRoute route = routing.routes().get(net);
            double share = route.settle(site.floorplan);
            site.addRoute(
                    subcircuits.get(net),
                    0,
                    Placement.Route.along(lattice, route.source(), route.sink(), route.parts(), share, List.of()));
        }
    }

    private CompileError explain(Conflict conflict, Router.Routing routing, List<Subcircuit> subcircuits) {
        List<String> ends = routing.routes().stream()
                .map(route -> ends(route.source(), route.sink()))
                .toList();
        List<Integer> left = routing.leftOut();
        String link = lattice.name(conflict.link()) + " and " + lattice.name(lattice.mate(conflict.link()));
        String message = "not enough waveguides: the routes " + ends.get(conflict.first()) + " and "
                + ends.get(conflict.second()) + " both need the waveguide between " + link;
        String help = "at least " + (ends.size() - left.size()) + " of the " + ends.size() + " can be placed"
                + (left.size() == 1 ? ", without the one " + ends.get(left.get(0)) : "")
                + "; or use other ports or a larger chip";
        Span span = subcircuits.get(conflict.second()).span();
        Span other = subcircuits.get(conflict.first()).span();
        Diagnostic error = PlacementCode.ROUTES_CONFLICT.at(span, message, help);
        return new CompileError(other.equals(span) ? error : error.withNote(other, "the other route"));
    }

    /** Throws if light cannot get from one port to another even alone. A negative number stands for any spare port. */
    void requireReachable(Span span, int source, int sink) {
        if (source >= 0 && sink >= 0) {
            alone(span, source, sink);
        } else if (isOnDeadCell(source) || isOnDeadCell(sink)) {
            throw noWay(span, source, sink);
        }
    }

    private NetRoute alone(Span span, int source, int sink) {
        return router.alone(source, sink).orElseThrow(() -> noWay(span, source, sink));
    }

    private CompileError noWay(Span span, int source, int sink) {
        int blocked = isOnDeadCell(source) ? source : sink;
        String help = isOnDeadCell(blocked)
                ? port(blocked) + " is on cell " + partAt(blocked) + ", which is dead; use another port"
                : alternatives(router.reachable(source));
        return PlacementCode.NO_ROUTE.error(span, "there is no path for light " + ends(source, sink), help);
    }

    private int partAt(int port) {
        return Slot.partOf(lattice.mate(lattice.portSlot(port)));
    }

    private boolean isOnDeadCell(int port) {
        return port >= 0 && site.floorplan.chip().dead().contains(partAt(port));
    }

    private static String alternatives(List<Integer> reachable) {
        return reachable.isEmpty()
                ? "no usable port can be reached: the path is blocked by cells that are dead or set, or by other light"
                : "from there it can reach " + Wording.numbered("port", reachable);
    }

    private static String ends(int source, int sink) {
        return "from " + port(source) + " to " + port(sink);
    }

    private static String port(int port) {
        return port >= 0 ? "port " + port : "any unused port";
    }
}
