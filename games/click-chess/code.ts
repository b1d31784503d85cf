import { clickChessHost } from './host.ts';

export default { host: clickChessHost };
