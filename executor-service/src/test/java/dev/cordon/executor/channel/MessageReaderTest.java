package dev.cordon.executor.channel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class MessageReaderTest {
  @Property(seed = "1", tries = 300)
  void messagesAreTheSameHoweverTheBytesAreCut(
      @ForAll @Size(max = 8) List<byte[]> payloads,
      @ForAll FrameType type,
      @ForAll int id,
      @ForAll @IntRange(min = 1, max = 40) int step)
      throws IOException {
    ByteBuffer wire =
        ByteBuffer.allocate(
            payloads.stream().mapToInt(payload -> payload.length + Frame.HEADER).sum());
    payloads.forEach(
        payload -> wire.put(new Frame(type, id).raw(payload, 0, payload.length).encoded()));

    List<Message> read = new ArrayList<>();
    MessageReader reader = new MessageReader();
    for (int at = 0; at < wire.capacity(); at += step) {
      reader.feed(wire.slice(at, Math.min(step, wire.capacity() - at)), read::add);
    }
    assertThat(read).allMatch(message -> message.type() == type && message.id() == id);
    assertThat(read).map(Message::bytes).containsExactlyElementsOf(payloads);
  }

  @Property(seed = "2", tries = 100)
  void aFrameThatIsTooLargeIsRefusedAtItsHeader(
      @ForAll @IntRange(min = MessageReader.MAX_PAYLOAD + 1) int size, @ForAll boolean negative) {
    ByteBuffer header = ByteBuffer.allocate(Frame.HEADER).putInt(0, negative ? -size : size);
    assertThatThrownBy(() -> new MessageReader().feed(header, message -> {}))
        .isInstanceOf(ProtocolException.class);
  }

  @Property(seed = "3", tries = 300)
  void aTextIsReadWholeOrRefused(@ForAll int claimed, @ForAll @Size(max = 20) byte[] content)
      throws IOException {
    Message message =
        new Message(
            FrameType.READS,
            2,
            ByteBuffer.allocate(4 + content.length).putInt(claimed).put(content).array());
    if (claimed < 0 || claimed > content.length) {
      assertThatThrownBy(message::text).isInstanceOf(ProtocolException.class);
    } else {
      assertThat(message.text()).isEqualTo(new String(content, 0, claimed, UTF_8));
    }
  }

  @Test
  void theGuestNumbersItsFramesAlike() throws IOException {
    String header = Files.readString(Path.of("src/main/c/wire.h"));
    String body =
        header.substring(header.indexOf("enum frame_type {"), header.indexOf("struct buffer"));
    Map<String, Integer> numbers = new HashMap<>();
    int next = 0;
    for (Matcher entry = Pattern.compile("([A-Z_]{2,})(?: = (\\d+))?,").matcher(body);
        entry.find();
        next++) {
      next = entry.group(2) == null ? next : Integer.parseInt(entry.group(2));
      numbers.put(entry.group(1), next);
    }
    assertThat(numbers)
        .isEqualTo(
            Stream.of(FrameType.values())
                .collect(Collectors.toMap(FrameType::name, type -> (int) type.code())));
  }
}
