package dev.cordon.executor.model;

import dev.cordon.platform.json.Lenient;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Takes out of a request the tools that the provider would run, such as web search, which reach the
 * network past every rule. A kind of tool that is not known to run in the client is one of those.
 */
final class ProviderTools {
  private static final Pattern IN_CLIENT =
      Pattern.compile(
          "|custom|function|namespace|local_shell|apply_patch|tool_search.*|(bash|text_editor|memory)_\\d+");

  private ProviderTools() {}

  /** Says whether the request had any. */
  static boolean remove(ObjectNode request) {
    boolean had = request.remove("mcp_servers") != null;
    had |= request.remove("web_search_options") != null;
    had |= removeFrom(request);
    for (JsonNode item : request.path("input")) {
      had |= removeFrom(item); // The Responses API also takes tools as items of the conversation.
    }
    return had;
  }

  private static boolean removeFrom(JsonNode holder) {
    boolean had = false;
    if (holder.path("tools") instanceof ArrayNode tools) {
      for (int i = tools.size() - 1; i >= 0; i--) {
        if (IN_CLIENT.matcher(Lenient.text(tools.get(i).path("type"))).matches()) {
          had |= removeFrom(tools.get(i));
        } else {
          tools.remove(i);
          had = true;
        }
      }
    }
    return had;
  }
}
