import { expect, test } from 'vitest'
import { mostProcesses, resize } from './size.ts'

const seconds = (count: number, load: number) => Array(count).fill(load)

test('a lasting saturation adds a process, and a burst does not', () => {
  expect(resize(seconds(3, 0.99), 1, 4)).toBe('grow')
  expect(resize([0.1, 1, 1], 1, 4)).toBeUndefined()
  expect(resize(seconds(3, 1.2), 2, 4)).toBeUndefined()
  expect(resize(seconds(3, 3.9), 4, 4)).toBeUndefined()
})

test('a process leaves once the others could long have done its work, and the first never does', () => {
  expect(resize(seconds(30, 0.2), 2, 4)).toBe('shrink')
  expect(resize(seconds(29, 0.2), 2, 4)).toBeUndefined()
  expect(resize(seconds(30, 0.7), 2, 4)).toBeUndefined()
  expect(resize(seconds(30, 0), 1, 4)).toBeUndefined()
})

test('memory limits the number of processes as well as cores', () => {
  expect([mostProcesses(8, 64e9), mostProcesses(8, 4e9), mostProcesses(8, 1e9)]).toEqual([8, 2, 1])
})
