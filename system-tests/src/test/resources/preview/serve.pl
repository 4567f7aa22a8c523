# A small web server for the preview tests. Like a development server, it heeds only its own host.
use strict;
use Digest::SHA 'sha1_base64';
use IO::Socket::INET;

my $port = shift;
$SIG{CHLD} = 'IGNORE';
my $server = IO::Socket::INET->new(LocalAddr => "127.0.0.1:$port", Listen => 64, ReuseAddr => 1) or die $!;
while (1) {
  my $client = $server->accept or next;
  next if fork;
  serve($client);
  exit;
}

sub serve {
  my $client = shift;
  my $head = '';
  sysread($client, $head, 1, length $head) or return until $head =~ /\r\n\r\n$/;
  print STDERR $head;
  my ($path) = $head =~ /^\S+ (\S+)/;
  my $ok = "HTTP/1.0 200 OK\r\n\r\n";
  if ($head !~ /^Host: localhost:$port\r$/mi) {
    print $client "HTTP/1.0 403 Wrong host\r\n\r\n";
  } elsif ($head =~ /^Sec-WebSocket-Key: (\S+)/mi) {
    my $accept = sha1_base64($1 . '258EAFA5-E914-47DA-95CA-C5AB0DC85B11');
    print $client "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
      . "Sec-WebSocket-Accept: $accept=\r\n\r\n\x81\x02hi";
    while (sysread $client, my $bytes, 65536) { print $client $bytes }
  } elsif ($head =~ /^Content-Length: (\d+)/mi) {
    read $client, my $body, $1;
    print $client $ok, $body;
  } elsif ($path eq '/endless') {
    print $client "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n";
    1 while print $client "10000\r\n", 'x' x 65536, "\r\n";
  } elsif ($path eq '/moved') {
    print $client "HTTP/1.0 302 Found\r\nLocation: http://localhost:$port/new\r\n\r\n";
  } elsif ($path eq '/mute') {
    return;
  } elsif ($path =~ m{^/files/(.+)}) {
    open my $file, '<', $1 or return print $client "HTTP/1.0 404 Not found\r\n\r\n";
    print $client $ok, <$file>;
  } else {
    print $client $ok, $head;
  }
}
