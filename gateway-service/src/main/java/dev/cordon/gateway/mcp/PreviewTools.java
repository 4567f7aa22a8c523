package dev.cordon.gateway.mcp;

import static dev.cordon.gateway.mcp.Parameter.PORT;
import static dev.cordon.gateway.mcp.Parameter.RUN;
import static dev.cordon.gateway.mcp.Parameter.text;

import dev.cordon.gateway.mcp.Tool.Effect;
import java.util.List;

/** Waits for servers in the sandbox, and gives them URLs. */
final class PreviewTools {
  private PreviewTools() {}

  static List<Tool> all() {
    return List.of(
        new Tool(
            "wait_for_port",
            Effect.READS,
            "Wait up to 25 s until something listens on a port of the sandbox.",
            List.of(RUN, PORT),
            call ->
                Results.of(
                    call.api()
                        .get(
                            call.run()
                                + "/ports/"
                                + call.number("port").orElseThrow()
                                + "?wait=true"))),
        new Tool(
            "open_preview",
            Effect.ADDS,
            "Give a port that the policy names a URL for a person's browser. The URL is a secret, and is shown only this once.",
            List.of(RUN, PORT, text("ttl", "How long it works, up to 24h; 1h by default.")),
            call -> Results.of(call.api().post(call.run() + "/previews", call.body()))),
        new Tool(
            "list_previews",
            Effect.READS,
            "List a run's previews.",
            List.of(RUN),
            call -> Results.of(call.api().get(call.run() + "/previews?limit=1000"))),
        new Tool(
            "close_preview",
            Effect.CHANGES,
            "Close a preview, so that its URL stops working.",
            List.of(RUN, text("preview_id", "The preview's id.").required()),
            call ->
                Results.of(
                    call.api()
                        .send(
                            "DELETE",
                            call.run() + "/previews/" + call.id("preview_id"),
                            new byte[0]))));
  }
}
