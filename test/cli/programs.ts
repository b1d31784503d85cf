export const LAMP = `Light: when the user presses the button, the lamp state changes to on.
Ring: when the user presses the button, the bell rings.
`;

export const COUNTER = `The stride is a setting, normally 2.
Count: when the user presses the button, the counter value increases by the stride.
Double: when the user pulls the lever, the counter doubles.
`;

export const DOUBLING_HOST = `import { hostMethod, type Host } from 'playout';
const factor: number = 2;
export default {
  doubles: hostMethod({
    reads: ['counter.value'],
    writes: ['counter.value'],
    run: ({ get, set }) => set('counter', 'value', Number(get('counter', 'value')) * factor),
  }),
} satisfies Host;
`;
