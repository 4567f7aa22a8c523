describe('cart', () => {
  test('adds', () => expect(1 + 1).toBe(2));
  test('totals <€> & "tax"', () => expect({total: 11}).toEqual({total: 12}));
  test.skip('ships', () => {});
  test.todo('refunds');
  test.each([1, 2])('holds %i', (count) => expect(count).toBeGreaterThan(0));
});
