// Sends Node's own fetch through the proxy in HTTPS_PROXY, which it ignores by default.
// Nothing is loaded until the first fetch, and a dispatcher that the program has set is left alone.
'use strict';

const plainFetch = globalThis.fetch;
const DISPATCHER = Symbol.for('undici.globalDispatcher.1');
const LOCAL = /^(localhost|sandbox|127\.[\d.]+|0\.0\.0\.0|\[?::1]?)$/;
let dispatcher;

function connect({ hostname, protocol, port, servername }, done) {
  const net = require('net');
  const secure = protocol === 'https:';
  const host = hostname.replace(/^\[|]$/g, '');
  port ||= secure ? 443 : 80;
  const ready = (socket) => {
    if (!secure) return done(null, socket);
    const name = servername || (net.isIP(host) ? undefined : host);
    const tls = require('tls').connect({ socket, host, servername: name });
    tls.once('error', done).once('secureConnect', () => done(null, tls.off('error', done)));
  };
  if (LOCAL.test(hostname)) {
    const socket = net.connect(port, host);
    socket.once('error', done).once('connect', () => ready(socket.off('error', done)));
    return;
  }
  const proxy = new URL(process.env.HTTPS_PROXY);
  const path = `${net.isIPv6(host) ? `[${host}]` : host}:${port}`;
  require('http')
    .request({ host: proxy.hostname, port: proxy.port, method: 'CONNECT', path, agent: false })
    .once('error', done)
    .once('connect', (answer, socket) => {
      if (answer.statusCode === 200) return ready(socket);
      socket.destroy();
      done(new Error(answer.statusMessage));
    })
    .end();
}

if (plainFetch && process.env.HTTPS_PROXY) {
  globalThis.fetch = function fetch(input, init) {
    if (dispatcher === undefined) {
      void globalThis.Response; // Loads Node's HTTP client, which then sets its default dispatcher.
      const Agent = globalThis[DISPATCHER]?.constructor;
      dispatcher = Agent?.name === 'Agent' ? (globalThis[DISPATCHER] = new Agent({ connect })) : null;
    }
    return plainFetch(input, init);
  };
}
