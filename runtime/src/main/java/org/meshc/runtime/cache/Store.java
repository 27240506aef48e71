package org.meshc.runtime.cache;

import java.util.Optional;

/** Bytes by key. It may forget any of them, and never fails: what it cannot give is computed again. */
public interface Store {
    /** Keeps nothing. */
    Store NONE = new Store() {
        @Override
        public Optional<byte[]> find(String key) {
            return Optional.empty();
        }

        @Override
        public void put(String key, byte[] value) {}
    };

    Optional<byte[]> find(String key);

    void put(String key, byte[] value);

    /** Looks here first, and keeps a copy here of what only the other has. */
    default Store before(Store other) {
        Store first = this;
        return new Store() {
            @Override
            public Optional<byte[]> find(String key) {
                return first.find(key).or(() -> {
                    Optional<byte[]> found = other.find(key);
                    found.ifPresent(value -> first.put(key, value));
                    return found;
                });
            }

            @Override
            public void put(String key, byte[] value) {
                first.put(key, value);
                other.put(key, value);
            }
        };
    }
}
