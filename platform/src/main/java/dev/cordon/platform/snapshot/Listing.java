package dev.cordon.platform.snapshot;

import dev.cordon.platform.value.Digest;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** The bytes of one folder's items. */
final class Listing {
  /** Room for the most names that a folder may hold. */
  static final int MAX_BYTES = 96 << 20;

  private static final List<Item.Kind> KINDS =
      List.of(Item.Kind.FILE, Item.Kind.LINK, Item.Kind.FOLDER);
  private static final int DIGEST_BYTES = 32;

  private Listing() {}

  static byte[] format(Collection<Item> items) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeInt(items.size());
    for (Item item : items) {
      out.writeUTF(item.name());
      out.writeByte(KINDS.indexOf(item.kind()));
      out.writeShort(item.mode());
      out.writeLong(item.modified());
      out.writeLong(item.stamp().inode());
      out.writeLong(item.stamp().changed());
      out.writeUTF(item.content().pack());
      out.writeLong(item.content().offset());
      out.writeLong(item.content().size());
      out.write(item.content().digest().bytes());
    }
    return bytes.toByteArray();
  }

  static SortedMap<String, Item> parse(byte[] bytes) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
    SortedMap<String, Item> items = new TreeMap<>();
    try {
      for (int left = in.readInt(); left > 0; left--) {
        Item item =
            new Item(
                in.readUTF(),
                KINDS.get(in.readByte()),
                in.readShort(),
                in.readLong(),
                new Item.Stamp(in.readLong(), in.readLong()),
                new Stored(
                    in.readUTF(),
                    in.readLong(),
                    in.readLong(),
                    new Digest(HexFormat.of().formatHex(in.readNBytes(DIGEST_BYTES)))));
        items.put(item.name(), item);
      }
    } catch (EOFException | IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new DamagedSnapshot("a folder's list is not sound", e);
    }
    return items;
  }
}
