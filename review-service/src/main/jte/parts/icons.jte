<svg class="sprite" aria-hidden="true">
  <symbol id="i-good" viewBox="0 0 16 16"><path d="M3 8.5l3.2 3.2L13 4.8"/></symbol>
  <symbol id="i-bad" viewBox="0 0 16 16"><path d="M4 4l8 8M12 4l-8 8"/></symbol>
  <symbol id="i-warn" viewBox="0 0 16 16"><path d="M8 2.2l6.3 11.3H1.7zM8 6.5v3M8 11.5v.1"/></symbol>
  <symbol id="i-waits" viewBox="0 0 16 16"><circle cx="8" cy="8" r="6"/><path d="M8 4.8V8l2.2 1.4"/></symbol>
  <symbol id="i-busy" viewBox="0 0 16 16"><path d="M8 2.5A5.5 5.5 0 1 1 2.5 8"/></symbol>
  <symbol id="i-quiet" viewBox="0 0 16 16"><circle cx="8" cy="8" r="2.5"/></symbol>
  <symbol id="i-theme" viewBox="0 0 16 16"><path d="M13.5 9.5A6 6 0 1 1 6.5 2.5a5 5 0 0 0 7 7z"/></symbol>
  <symbol id="i-keys" viewBox="0 0 16 16"><rect x="1.5" y="4" width="13" height="8.5" rx="1.5"/><path d="M5 10h6M4.5 7h.1M8 7h.1M11.5 7h.1"/></symbol>
</svg>
