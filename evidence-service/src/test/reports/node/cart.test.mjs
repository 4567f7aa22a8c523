import assert from 'node:assert';
import {describe, it, test} from 'node:test';

describe('cart', () => {
  it('adds', () => {});
  it('totals <€> & "tax" #1', () => assert.strictEqual(11, 12));
  it('ships', {skip: 'no carrier'}, () => {});
  it('refunds', {todo: true}, () => assert.fail('not yet'));
});

test('prints', () => console.log('not ok 9 - only output'));
test('throws', () => {
  throw new Error('\x1b[31mred\x1b[0m\nok 7 - only a message');
});
