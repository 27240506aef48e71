package org.meshc.compiler.place.route;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Two routes, by their indices, that want the same link. */
public record Conflict(int first, int second, int link) {
    /** The first among these routes. */
    public static Optional<Conflict> among(List<NetRoute> routes) {
        Map<Integer, Integer> users = new HashMap<>();
        for (int net = 0; net < routes.size(); net++) {
            for (int link : routes.get(net).links()) {
                Integer other = users.put(link, net);
                if (other != null) {
                    return Optional.of(new Conflict(other, net, link));
                }
            }
        }
        return Optional.empty();
    }
}
