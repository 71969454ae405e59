import assert from 'node:assert/strict';
import { test } from 'node:test';
import { firstStatus } from '../status.js';

test('a new member is pending', () => assert.equal(firstStatus, 'pending'));
