package org.meshc.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.meshc.cli.Prerequisite;

/** One tab of headless Chromium, driven through the DevTools protocol. */
final class Browser implements WebSocket.Listener {
    private static final int PATIENCE_SECONDS = 60;
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Process process;
    private final BlockingQueue<String> inbox = new LinkedBlockingQueue<>();
    private final StringBuilder partial = new StringBuilder();
    private final List<JsonNode> events = new ArrayList<>();
    private final WebSocket socket;
    private String session = "";
    private int calls;

    private Browser(Process process) {
        this.process = process;
        String address = process.errorReader(StandardCharsets.UTF_8)
                .lines()
                .filter(line -> line.startsWith("DevTools listening on "))
                .findFirst()
                .orElseThrow();
        socket = HttpClient.newHttpClient()
                .newWebSocketBuilder()
                .buildAsync(URI.create(address.substring(address.indexOf("ws:"))), this)
                .join();
    }

    /** The browser is a {@link Prerequisite}. */
    static Browser start(Path profile) throws Exception {
        Optional<Path> program = Pattern.compile(File.pathSeparator)
                .splitAsStream(Objects.requireNonNullElse(System.getenv("PATH"), ""))
                .flatMap(folder -> Stream.of("chromium", "chromium-browser", "google-chrome")
                        .map(name -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
        Prerequisite.require(program.isPresent(), "Chromium on PATH");
        List<String> command = new ArrayList<>(List.of(
                program.orElseThrow().toString(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--remote-debugging-port=0",
                "--user-data-dir=" + profile));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--no-sandbox");
        }
        ProcessBuilder builder = new ProcessBuilder(command).redirectOutput(ProcessBuilder.Redirect.DISCARD);
        builder.environment().put("TMPDIR", profile.toString());
        Browser browser = new Browser(builder.start());
        String tab = browser.call("Target.createTarget", Map.of("url", "about:blank"))
                .path("targetId")
                .asText();
        browser.session = browser.call("Target.attachToTarget", Map.of("targetId", tab, "flatten", true))
                .path("sessionId")
                .asText();
        browser.call("Emulation.setFocusEmulationEnabled", Map.of("enabled", true));
        for (String domain : List.of("Page", "Runtime", "Network", "Log")) {
            browser.call(domain + ".enable", Map.of());
        }
        return browser;
    }

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
        partial.append(text);
        if (last) {
            inbox.add(partial.toString());
            partial.setLength(0);
        }
        from.request(1);
        return CompletableFuture.completedFuture(from);
    }

    /** Loads a page for a reader who prefers "light" or "dark". */
    void open(Path page, int width, String scheme) throws Exception {
        resize(width);
        call(
                "Emulation.setEmulatedMedia",
                Map.of(
                        "media",
                        "screen",
                        "features",
                        List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
        load("Page.navigate", Map.of("url", page.toUri().toString()));
    }

    void reload() throws Exception {
        load("Page.reload", Map.of());
    }

    private void load(String method, Map<String, Object> parameters) throws Exception {
        events.clear();
        call(method, parameters);
        while (events("Page.loadEventFired").isEmpty()) {
            receive(message -> true);
        }
    }

    String evaluate(String expression) throws Exception {
        JsonNode answer =
                call("Runtime.evaluate", Map.of("expression", expression, "returnByValue", true, "awaitPromise", true));
        assertThat(answer.has("exceptionDetails")).as(answer.toString()).isFalse();
        return answer.at("/result/value").asText();
    }

    /** A place in the window. */
    record Spot(double x, double y) {
        Spot right(double pixels) {
            return new Spot(x + pixels, y);
        }
    }

    /** Scrolls an element into view, and gives the place at these shares of its width and height. */
    Spot spot(String selector, double across, double down) throws Exception {
        String element = "document.querySelector(`" + selector + "`)";
        evaluate(element + ".scrollIntoView({block: 'center'})");
        settle();
        JsonNode box = JSON.readTree(evaluate("JSON.stringify(" + element + ".getBoundingClientRect())"));
        return new Spot(
                box.path("x").asDouble() + across * box.path("width").asDouble(),
                box.path("y").asDouble() + down * box.path("height").asDouble());
    }

    /** Waits until scrolling and resizing have been reported to the page. */
    void settle() throws Exception {
        evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))");
    }

    /** Moves the mouse to the middle of an element. */
    void pointAt(String selector) throws Exception {
        pointAt(spot(selector, 0.5, 0.5));
    }

    void pointAt(Spot spot) throws Exception {
        mouse("mouseMoved", "none", spot);
    }

    void drag(Spot from, Spot to) throws Exception {
        pointAt(from);
        mouse("mousePressed", "left", from);
        mouse("mouseMoved", "left", to);
        mouse("mouseReleased", "left", to);
    }

    private void mouse(String type, String button, Spot spot) throws Exception {
        call(
                "Input.dispatchMouseEvent",
                Map.of("type", type, "button", button, "clickCount", 1, "x", spot.x(), "y", spot.y()));
    }

    /** Takes a key's name in the DOM, such as {@code Tab} or {@code +}. */
    void press(String key) throws Exception {
        for (String type : List.of("keyDown", "keyUp")) {
            call(
                    "Input.dispatchKeyEvent",
                    Map.of("type", type, "key", key, "windowsVirtualKeyCode", key.equals("Tab") ? 9 : 0));
        }
    }

    /** Lays the page out as for paper of this width. */
    void print(int width) throws Exception {
        resize(width);
        call("Emulation.setEmulatedMedia", Map.of("media", "print"));
        evaluate("dispatchEvent(new Event('beforeprint'))");
    }

    private void resize(int width) throws Exception {
        call(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    }

    /** Since the page was opened: uncaught errors, console messages, and what the browser refused or failed to load. */
    List<JsonNode> complaints() {
        return Stream.of("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded")
                .flatMap(method -> events(method).stream())
                .toList();
    }

    List<String> requests() {
        return events("Network.requestWillBeSent").stream()
                .map(event -> event.at("/params/request/url").asText())
                .toList();
    }

    private List<JsonNode> events(String method) {
        return events.stream()
                .filter(event -> event.path("method").asText().equals(method))
                .toList();
    }

    private JsonNode call(String method, Map<String, Object> parameters) throws Exception {
        int id = ++calls;
        Map<String, Object> request = new HashMap<>(Map.of("id", id, "method", method, "params", parameters));
        if (!session.isEmpty()) {
            request.put("sessionId", session);
        }
        socket.sendText(JSON.writeValueAsString(request), true).join();
        JsonNode answer = receive(message -> message.path("id").asInt() == id);
        assertThat(answer.has("error")).as(answer.toString()).isFalse();
        return answer.path("result");
    }

    private JsonNode receive(Predicate<JsonNode> wanted) throws IOException, InterruptedException {
        JsonNode message;
        do {
            message = JSON.readTree(
                    Objects.requireNonNull(inbox.poll(PATIENCE_SECONDS, TimeUnit.SECONDS), "the browser is silent"));
            events.add(message);
        } while (!wanted.test(message));
        return message;
    }

    /** Ends all its processes, so that none still writes to the profile when that is removed. */
    void quit() {
        List<ProcessHandle> all = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList();
        all.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }
}
