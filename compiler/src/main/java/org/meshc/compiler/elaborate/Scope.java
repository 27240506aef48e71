package org.meshc.compiler.elaborate;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.meshc.compiler.netlist.Netlist;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Span;
import org.meshc.grammar.syntax.Expression.Name;

/** The names of one block, and the place in a netlist where its parts go. */
final class Scope {
    /** What kind of block it is. An instance outlives an {@code if}, and an array of them outlives a loop too. */
    enum Kind {
        BODY,
        LOOP,
        BRANCH
    }

    /**
     * Where parts go.
     *
     * @param prefix starts their names
     * @param ports the outer faces of the ports of the component being made; null in a chip or circuit itself
     */
    record Site(Netlist netlist, String prefix, @Nullable Map<String, Value> ports) {}

    /** The value of a name whose definition failed. Using it is no new mistake. */
    static final Value FAILED = () -> "a mistake";

    private final @Nullable Scope parent;
    private final Kind kind;
    private final @Nullable Site site;
    private final Map<String, Located<Value>> names = new HashMap<>(4);

    /** The name that a loop binds. */
    private @Nullable String counter;

    Scope(@Nullable Scope parent, Kind kind, @Nullable Site site) {
        this.parent = parent;
        this.kind = kind;
        this.site = site;
    }

    Scope nested(Kind nestedKind) {
        return new Scope(this, nestedKind, site);
    }

    /** The scope of one iteration of a loop. */
    Scope iteration(Name name, Value value) {
        Scope inner = nested(Kind.LOOP);
        inner.define(name, value);
        inner.counter = name.text();
        return inner;
    }

    @Nullable
    Site site() {
        return site;
    }

    void define(Name name, Value value) {
        Located<Value> earlier = names.putIfAbsent(name.text(), new Located<>(value, name.span()));
        if (earlier != null) {
            throw duplicate(name, earlier.span());
        }
    }

    static CompileError duplicate(Name name, Span earlier) {
        Diagnostic twice = LanguageCode.DUPLICATE_NAME.at(name.span(), "`" + name.text() + "` is defined twice");
        return CompileError.repeated(twice.withHelp("choose another name"), earlier, "it was first defined here");
    }

    void markFailed(Name name) {
        names.put(name.text(), new Located<>(FAILED, name.span()));
    }

    /** Takes in all that another file's scope sees. */
    void include(Scope other) {
        if (other.parent != null) {
            include(other.parent);
        }
        names.putAll(other.names);
    }

    /** The nearest value of this name that passes a test. */
    @Nullable
    Value find(String name, Predicate<Value> wanted) {
        for (Scope scope = this; scope != null; scope = scope.parent) {
            Located<Value> found = scope.names.get(name);
            if (found != null && wanted.test(found.value())) {
                return found.value();
            }
        }
        return null;
    }

    @Nullable
    Value own(String name) {
        Located<Value> found = names.get(name);
        return found == null ? null : found.value();
    }

    @Nullable
    Located<Value> located(String name) {
        return names.get(name);
    }

    /** The scope that keeps an instance made here, or an array of them. */
    Scope owner(boolean array) {
        return parent != null && (kind == Kind.BRANCH || (array && kind == Kind.LOOP)) ? parent.owner(array) : this;
    }

    /** The value of each name that it sees, in alphabetical order. */
    SortedMap<String, Value> visible() {
        SortedMap<String, Value> visible = parent == null ? new TreeMap<>() : parent.visible();
        names.forEach((name, value) -> visible.put(name, value.value()));
        return visible;
    }

    /** Which instance of a component and which iteration of each loop this is, such as {@code k = 2}; or empty. */
    String context() {
        Deque<String> words = new ArrayDeque<>();
        for (Scope scope = this; scope != null; scope = scope.parent) {
            if (scope.counter != null) {
                words.addFirst(scope.counter + " = " + Types.show(Objects.requireNonNull(scope.own(scope.counter))));
            }
        }
        if (site != null && !site.prefix.isEmpty()) {
            words.addFirst("`" + site.prefix.substring(0, site.prefix.length() - 1) + "`");
        }
        return String.join(", ", words);
    }
}
