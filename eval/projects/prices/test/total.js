import assert from 'node:assert/strict';
import { test } from 'node:test';
import { total } from '../total.js';

test('adds the lines up', () => assert.equal(total([{ price: 250, quantity: 2 }]), 500));
test('takes the discount off', () => assert.equal(total([{ price: 250, quantity: 4 }], 10), 900));
