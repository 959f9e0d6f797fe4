/** A figure is a component that reads its scene, takes no props, and fits the box that it is given. */
import type { FunctionComponent } from 'preact';

export interface FigureSpec {
  title: string;
  Component: FunctionComponent;
  /** The parameters that change it, most telling first. A frame offers the first two that apply. */
  dials: string[];
}

/** By the names that the key `panel` uses. Each view's folder exports its own from `figures.ts`. */
export type Figures = Record<string, FigureSpec>;
