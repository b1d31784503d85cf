import { CARDINALS, LOADED, ORDINALS, RESERVED, TENS } from '../../charts/model/closed-words.ts';
import { isCommonVerb, stem } from './inflection.ts';

const EVERYDAY = (
  'able above across act add ahead air allow alone along area arm army around attack away back bad ball bank bar base ' +
  'bear bell below best better big black block blue board bomb bonus border bottom box camp card care case castle cell ' +
  'centre chain chance change check circle claim clock close coin cold colour column corner cost count cover cross crown ' +
  'cup dark day dead deck defend dice die disc door double down drop each early east edge empty end enemy equal even ' +
  'extra face fail fair fall far fast few field file fill final fine fire flag flip form four free front full gain game ' +
  'gate goal gold good great green group guard half hand hard head heart help high hill hole home hop horse hot house ' +
  'jump key kill kind king land lane large last late left less level life like line list little live lock long look ' +
  'loss low main man many mark match mate middle mine miss mode more most much name near need new next nine north note ' +
  'number odd old open order other outer own pair park part pass path pawn peace piece pile pin pit place point pool ' +
  'position post power prize push queen race raise range rank reach real red rest return right ring road rock roll room ' +
  'round route row rule safe same save score seat second side sight single size skip slow small south space spot square ' +
  'stack stage star state stay step stone store straight suit swap table team tie tile time top total touch tower track ' +
  'trade trap trick try turn type under unit use value wait walk wall want war water way west white whole wide wild work ' +
  'wrong yellow zone'
).split(' ');

const COMMON = new Set([...EVERYDAY, ...CARDINALS, ...TENS, ...ORDINALS, ...RESERVED, ...LOADED].map(stem));

/** A word of everyday English, which is never taken for a slip of another. */
export function isCommonWord(word: string): boolean {
  const lower = word.toLowerCase();
  return COMMON.has(stem(lower)) || isCommonVerb(lower);
}
