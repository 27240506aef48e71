package org.meshc.cli.editor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.meshc.runtime.io.InputException;

@Timeout(60)
class ProtocolTest {
    /** The responses to these methods in turn. All but {@code exit} are requests. */
    private static List<String> exchange(String... methods) {
        StringBuilder input = new StringBuilder();
        for (int id = 0; id < methods.length; id++) {
            String parameters = switch (methods[id]) {
                case "initialize" -> ",'params':{'capabilities':{}}";
                case "textDocument/hover" ->
                    ",'params':{'textDocument':{'uri':'file:///a.mesh'},'position':{'line':0,'character':0}}";
                default -> "";
            };
            String body = "{'jsonrpc':'2.0','method':'" + methods[id] + "'"
                    + (methods[id].equals("exit") ? "" : ",'id':" + id) + parameters + "}";
            input.append("Content-Length: " + body.length() + "\r\n\r\n" + body.replace('\'', '"'));
        }
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        MeshServer.serve(new ByteArrayInputStream(input.toString().getBytes(StandardCharsets.UTF_8)), output);
        return output.toString(StandardCharsets.UTF_8)
                .lines()
                .filter(line -> line.startsWith("{"))
                .toList();
    }

    @Test
    void requestsAreServedOnlyBetweenInitializeAndShutdown() {
        String hover = "textDocument/hover";
        assertThat(exchange(hover, "initialize", "initialize", hover, "shutdown", hover, "exit"))
                .extracting(response -> response.replaceAll(".*\"code\":(-\\d+).*|.*(result).*", "$1$2"))
                .containsExactly("-32002", "result", "-32600", "result", "result", "-32600");
    }

    @ParameterizedTest
    @ValueSource(strings = {"textDocument/references", "workspace/symbol", "no/such", "$/optional"})
    void aMethodThatIsNotImplementedIsNotFound(String method) {
        assertThat(exchange("initialize", method, "shutdown", "exit").get(1))
                .contains("\"code\":-32601", method)
                .doesNotContain("Exception");
    }

    @Test
    void anExitWithoutShutdownIsAFailure() {
        assertThatThrownBy(() -> exchange("initialize", "exit")).isInstanceOf(InputException.class);
    }

    @ParameterizedTest
    @CsvSource({
        "file:///a/b.mesh, /a/b.mesh",
        "file:/a/b.mesh, /a/b.mesh",
        "file://localhost/a/b.mesh, /a/b.mesh",
        "FILE://LOCALHOST/a/b%20c%23.mesh, /a/b c#.mesh",
        "file:///c++/[1] {50%} #2^.mesh, /c++/[1] {50%} #2^.mesh"
    })
    void aUriNamesItsFile(String uri, String path) {
        assertThat(FileUris.path(uri)).contains(Path.of(path));
    }
}
