import { css } from 'lit';

/** `--size` is the width of a card, and of all else in proportion. */
export const tableStyles = css`
  .touched {
    container-type: inline-size;
    outline: none;
    user-select: none;
    -webkit-tap-highlight-color: transparent;
  }
  .cloth {
    --size: clamp(2.4rem, min(15.5cqi, var(--tallest) / 7.6), 5.75rem);
    --small: calc(var(--size) * 0.55);
    --medium: min(var(--size), 13cqi);
    position: relative;
    display: grid;
    grid-template: 'far' 'middle' 1fr 'tableau' 'common' 'doing' 'sheet' 'near' / minmax(0, 1fr);
    min-height: min(var(--tallest), 125cqi);
    padding: clamp(0.4rem, 2cqi, 1rem);
    border-radius: 1rem;
    background: radial-gradient(light-dark(#35825c, #286247), light-dark(#235f42, #1a4431));
    box-shadow:
      inset 0 0 0 1px #0004,
      0 4px 14px #0003;
    color: white;
    forced-color-adjust: none;
  }
  .cloth.sided {
    grid-template:
      'far far far' 'left middle right' 1fr 'tableau tableau tableau' 'common common common' 'doing doing doing' 'sheet sheet sheet' 'near near near'
      / minmax(0, 1fr) minmax(auto, 1.1fr) minmax(0, 1fr);
  }
  .far,
  .left,
  .right,
  .middle,
  .tableau,
  .aside,
  .tray,
  .share,
  .common,
  .doing {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: center;
    gap: 0.3rem calc(var(--size) / 4);
    min-width: 0;
  }
  .far {
    grid-area: far;
    align-items: start;
    justify-content: space-evenly;
  }
  .left {
    grid-area: left;
  }
  .right {
    grid-area: right;
  }
  .middle {
    grid-area: middle;
    align-content: center;
    padding-block: 0.3rem;
  }
  .sided .middle {
    --size: var(--medium);
    flex-wrap: nowrap;
    gap: 0.6rem;
  }
  .cloth .middle:has(.laid-out) {
    flex-wrap: wrap;
  }
  .laid-out {
    display: flex;
    flex-basis: 100%;
    align-items: start;
    justify-content: center;
    gap: calc(var(--size) / 5);
    min-width: 0;
  }
  .cloth .laid-out {
    --size: min(var(--medium), var(--room, 78cqi) / var(--across));
  }
  .sided .laid-out {
    --room: 34cqi;
  }
  .out {
    --size: var(--small);
    position: absolute;
    top: 0.6rem;
    right: 0.6rem;
    opacity: 0.85;
  }
  .out:has(.of-die) {
    position: static;
    min-width: 0;
  }
  .scoring .middle {
    padding-bottom: 0.9rem;
  }
  .common {
    grid-area: common;
    margin: 0;
  }
  .doing {
    grid-area: doing;
    min-height: 3.1rem;
  }
  .doing .turn {
    align-items: center;
    color: var(--ink);
  }
  .doing .turn:disabled {
    visibility: hidden;
  }
  .doing .events {
    justify-content: center;
  }
  .doing .events button {
    flex: none;
    font-weight: 600;
  }
  .doing .turn:has(.gathering) {
    flex-flow: row wrap;
    justify-content: center;
  }
  .doing .chips {
    justify-content: center;
  }
  .doing .kind > span {
    min-width: 0;
    margin-right: 0.3rem;
    font-weight: 600;
  }
  .doing .chips button {
    min-width: 2.25rem;
    min-height: 2.25rem;
    font-size: 1rem;
  }
  .gathering {
    display: flex;
    align-items: center;
    gap: 0.6rem;
    font-weight: 600;
  }
  .doing .gathering > span {
    color: white;
  }
  .doing .gathering button:disabled {
    background: var(--card);
  }

  .place {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.3rem;
    justify-items: center;
    max-width: 100%;
  }
  .place:not(.near) > * {
    --size: var(--small);
  }
  .sided .far .place {
    grid-template-columns: auto auto;
    align-items: center;
    gap: calc(var(--size) / 4);
  }
  .place.near {
    grid-area: near;
    gap: calc(var(--size) / 4);
    padding-bottom: calc(var(--size) / 8);
  }
  .near .aside {
    --size: var(--small);
    min-height: calc(var(--small) * 1.4);
  }
  .aside {
    max-width: 100%;
  }
  .aside .row.of-card {
    --step: calc(var(--wide) * 0.6);
  }
  .aside .lot {
    min-width: 0;
    display: flex;
    align-items: center;
    gap: 0.4rem;
  }
  .plate {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: center;
    gap: 0 0.45rem;
    margin: 0;
    padding: 0.15rem 0.6rem;
    border-radius: 0.9rem;
    background: #0005;
    font-size: 0.9rem;
  }
  .plate[aria-current='true'] {
    background: #ffe08a;
    color: #22252a;
  }
  .plate .token {
    width: 1rem;
  }
  .standing-value,
  .caption {
    font-size: 0.8rem;
    white-space: nowrap;
  }

  .lot {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    justify-items: center;
    gap: 0.15rem;
    max-width: 100%;
  }
  .things {
    --tall: calc(var(--wide) * 1.4);
    --wide: var(--size);
    position: relative;
    display: flex;
    min-width: var(--wide);
    max-width: 100%;
    min-height: var(--tall);
  }
  .things.of-die,
  .things.of-disc {
    --tall: var(--wide);
    --wide: calc(var(--size) * 0.85);
  }
  .things:not(.fan, .of-disc, :has(.spot:not(.whole)))::before {
    content: '';
    position: absolute;
    width: var(--wide);
    height: var(--tall);
    border-radius: calc(var(--wide) / 10);
    background: #0002;
    box-shadow: inset 0 0 0 2px #fff4;
  }
  .sign {
    position: absolute;
    width: var(--wide);
    fill: #fff4;
  }
  /* A thing's own box is just the strip of it that shows. */
  .spot,
  .spot:hover {
    position: relative;
    flex: none;
    width: var(--wide);
    min-width: 0;
    height: var(--tall);
    min-height: 0;
    padding: 0;
    border: none;
    outline: none;
    background: none;
    cursor: default;
  }
  .spot.playable {
    cursor: pointer;
  }
  .spot.playable:not(.a-die, .entry) {
    touch-action: none;
  }
  .face {
    position: absolute;
    top: 0;
    left: 0;
    width: var(--wide);
    height: var(--tall);
    border-radius: calc(var(--wide) / 10);
    background: #fffefb;
    box-shadow:
      0 0 0 1px #0005,
      0 1px 3px #0005;
    fill: #1c1c20;
    transition: translate 0.12s;
  }
  .face text {
    font-weight: 700;
    text-anchor: middle;
    dominant-baseline: central;
  }
  .back {
    border: max(2px, var(--wide) / 16) solid #fffefb;
    background: repeating-conic-gradient(from 45deg, #2b4f9e 0 25%, #3d66bd 0 50%) center /
      calc(var(--wide) / 5) calc(var(--wide) / 5);
  }
  .a-die .face {
    border-radius: 20%;
  }
  .a-die .unseen {
    background: #2b4f9e;
    fill: #fffb;
  }
  .a-die .spent {
    background: #d9d3bf;
    scale: 0.86;
  }
  .a-die small {
    position: absolute;
    inset: 96% -20% auto;
    color: white;
    font-size: 0.7rem;
    line-height: 1.2;
  }
  :is(.a-disc, .reserve) .face {
    border-radius: 50%;
    background: none;
    box-shadow: none;
  }
  .a-disc .token {
    scale: 1.18;
  }

  .fan,
  .row {
    width: calc(var(--wide) + (var(--count) - 1) * var(--step));
  }
  .fan {
    --step: calc(var(--wide) * 0.62);
  }
  .place:not(.near) .fan {
    --step: calc(var(--wide) * 0.42);
  }
  .place:not(.near) .fan:has(.hidden) {
    --step: calc(var(--wide) * 0.2);
  }
  .row {
    --step: calc(var(--wide) * 1.14);
  }
  .row.of-disc {
    --step: calc(var(--wide) * 0.4);
  }
  :is(.fan, .row) > .spot:has(+ .spot:not(.whole)) {
    flex: 0 1 var(--step);
  }
  :is(.fan, .aside .row) > .spot:has(+ .spot:not(.whole)) .again {
    display: none;
  }
  .fan .face {
    top: calc(var(--swing) * var(--swing) * var(--wide) / 8);
    rotate: calc(var(--swing) * 6deg);
  }
  .stack > .spot:not(.whole) {
    position: absolute;
    top: calc(min(var(--place), 2) * -1.5px);
    left: calc(min(var(--place), 2) * 1px);
  }
  .column {
    flex-direction: column;
  }
  .column > .spot:has(+ .spot:not(.whole)) {
    height: calc(var(--wide) * 0.42);
  }
  .column > .hidden:has(+ .spot:not(.whole)) {
    height: calc(var(--wide) * 0.14);
  }

  .fan.choosing button.spot:not(.playable, [aria-pressed='true']) .face {
    filter: brightness(0.68);
  }
  .spot[aria-pressed='true'] .face,
  .spot.whole[aria-pressed='true'] {
    box-shadow:
      0 0 0 3px #ffd23e,
      0 2px 6px #0008;
  }
  :is(.fan, .row) .spot[aria-pressed='true'] .face {
    translate: 0 calc(var(--wide) / -4.5);
  }
  .spot.target:not(.a-shape) .face,
  .spot.whole.target {
    box-shadow: 0 0 0 3px #8dffb0;
  }
  .spot:focus-visible .face,
  .spot:is(.whole, .entry):focus-visible {
    outline: 3px solid #7fb2ff;
    outline-offset: 1px;
  }
  @media (hover: hover) {
    :is(.fan, .row) .playable[aria-pressed='false']:hover .face {
      translate: 0 calc(var(--wide) / -10);
    }
  }
  .spot.whole {
    position: absolute;
    inset: 0;
    width: auto;
    height: auto;
    border-radius: calc(var(--wide) / 10);
    pointer-events: none;
  }
  .covered .spot.whole {
    z-index: 1;
    pointer-events: auto;
  }
  .covered .spot.whole:not(.target, [aria-pressed='true']) {
    box-shadow: 0 0 0 2px #fff3a0aa;
  }

  .trick {
    --wide: calc(var(--size) * 0.85);
    --tall: calc(var(--wide) * 1.4);
    position: relative;
    width: calc(var(--wide) * 3.1);
    height: calc(var(--tall) * 2.04);
  }
  .trick .spot {
    position: absolute;
    left: calc(50% - var(--wide) * (0.5 + 1.05 * sin(var(--angle))));
    top: calc(50% - var(--tall) * (0.5 - 0.52 * cos(var(--angle))));
  }
  .trick.taken {
    animation: fade 0.4s 0.9s both;
  }
  @keyframes fade {
    to {
      filter: brightness(0.72);
      scale: 0.85;
    }
  }
  .trick.past {
    --wide: calc(var(--size) * 0.36);
    position: absolute;
    top: 0.5rem;
    left: 0.5rem;
    opacity: 0.85;
  }

  /* In a narrow cloth the far seat reaches the corners, and there is room beside the prompt. */
  @container (width < 38rem) {
    .trick.past,
    .out {
      grid-row: common / doing;
      top: 0;
    }
    .sided .middle .caption {
      white-space: normal;
      text-align: center;
      line-height: 1.1;
    }
  }

  .cloth.patience {
    --size: min(100cqi / (var(--across) * 1.12 + 0.4), var(--tallest) / 6.6);
    grid-template: 'far' 'middle' 'tableau' 1fr 'common' 'doing' 'sheet' 'near' / minmax(0, 1fr);
  }
  .patience :is(.middle, .tableau) {
    flex-wrap: nowrap;
    align-items: start;
    gap: calc(var(--size) * 0.12);
  }
  .tableau {
    grid-area: tableau;
  }
  .patience .lot:has(.caption):has(+ .lot > :only-child) {
    margin-right: calc(var(--size) * 1.12);
  }

  .sheet {
    grid-area: sheet;
    justify-self: center;
    width: min(100%, 26rem);
    border-collapse: collapse;
    border-radius: 0.4rem;
    overflow: hidden;
    background: #fffdf3;
    color: #22252a;
    font-size: 0.9rem;
  }
  .sheet :is(th, td) {
    height: clamp(1.6rem, var(--tallest) / 22, 2rem);
    padding: 0 0.5rem;
    border: 1px solid #d8d2bc;
    text-align: center;
  }
  .sheet td {
    min-width: 3.5rem;
    padding: 0;
  }
  .sheet th[scope='row'] {
    font-weight: 500;
    text-align: left;
  }
  .sheet [aria-current='true'] {
    background: #ffe08a;
  }
  .sheet .total > * {
    border-top: 2px solid #22252a;
    font-weight: 700;
  }
  .sheet .entry {
    display: block;
    width: 100%;
    height: 100%;
    border-radius: 0;
    background: #d6f0dc;
    outline-offset: -3px;
  }
  .sheet .entry:hover {
    background: #a5dfb4;
  }

  .tray {
    --size: clamp(2.2rem, var(--tallest) / 13, 3.2rem);
    justify-content: start;
    max-width: calc(var(--widest) - var(--gutter));
    min-height: calc(var(--size) + 0.4rem);
    margin: 0 auto 0.3rem;
    padding: 0.2rem 0.4rem;
    border-radius: 0.5rem;
    background: light-dark(#e3d8c0, #8d8168);
    color: #22252a;
    translate: calc(var(--gutter) / 2);
  }
  .touched:has(> .tray) {
    position: relative;
    padding-inline: calc(var(--gutter) / 2);
  }
  .touched:has(> .tray [style*='translate']) {
    z-index: 9;
  }
  .shapes {
    display: grid;
    flex: 1;
    grid-template-columns: repeat(7, 1fr);
    gap: 0.2rem;
    place-items: center;
  }
  .shapes .spot {
    --wide: 100%;
    --tall: auto;
    aspect-ratio: 1;
    border-radius: 0.3rem;
  }
  .shapes .face {
    background: none;
    box-shadow: none;
    fill: var(--colour);
    stroke: #0008;
    stroke-width: 0.06;
    overflow: visible;
  }
  .shapes .spot:not(.playable) .face {
    fill: #8a8478;
  }
  .shapes .spot[aria-pressed='true'] {
    background: #fff8;
  }
  .shapes .turner {
    grid-row: 1;
    grid-column: 7;
    min-width: 0;
    padding: 0.3rem 0.5rem;
    color: var(--ink);
  }
  .shapes .turner + .turner {
    grid-row: 2;
  }
  .turner svg {
    display: block;
    width: 1.4rem;
    fill: currentColor;
  }
  .share {
    gap: 0.2rem;
    justify-content: start;
  }
  .tray .lot {
    display: flex;
    align-items: center;
    gap: 0.4rem;
  }
  .tray .of-disc:has(.whole) {
    min-width: calc(var(--wide) * 3);
  }
  .tray .whole.target {
    background: #8dffb060;
    box-shadow: 0 0 0 3px #14592f;
  }
  .spot.reserve {
    --wide: var(--size);
    --tall: var(--size);
    display: flex;
    width: auto;
    padding-right: calc(var(--size) * 0.3);
  }
  .reserve .face {
    position: relative;
    margin-right: calc(var(--size) * -0.3);
  }
  .spot.reserve[aria-pressed='true'] {
    border-radius: 0.4rem;
    background: #5fae6c99;
  }
  .spot.reserve[aria-pressed='true'] .face {
    box-shadow: none;
  }
  .reserve b {
    position: absolute;
    right: -0.1rem;
    bottom: 0;
    min-width: 1.1rem;
    border-radius: 1rem;
    background: #22252a;
    color: white;
    font-size: 0.75rem;
  }

  playout-grid > .touched {
    position: absolute;
    z-index: 6;
    inset: 0;
    pointer-events: none;
  }
  .inlay {
    --size: calc(var(--cell) / 0.85);
    position: absolute;
    inset: 0;
  }
  .between,
  .inlay .doing,
  .thrown {
    position: absolute;
    top: 50%;
    left: 50%;
    display: flex;
    translate: -50% -50%;
    pointer-events: auto;
  }
  .between {
    flex-direction: column-reverse;
    gap: var(--cell);
  }
  .thrown {
    left: 75%;
  }
  .inlay .doing {
    left: 25%;
    min-height: 0;
  }
  .inlay .things {
    --wide: var(--cell);
  }
  .inlay .thrown .things {
    --wide: calc(var(--cell) * 1.15);
  }
  .thrown .playable .face {
    box-shadow: 0 0 0 3px #fff3a0;
  }
  .inlay small {
    inset: auto -20% -15% auto;
    padding: 0 0.2em;
    border-radius: 1em;
    background: #22252a;
  }
`;
