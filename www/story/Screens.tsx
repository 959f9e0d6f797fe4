/** The form of the story and of a lesson: screens of text that scroll, beside one figure that stays in place. */
import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';

export interface Screen {
  title: ComponentChildren;
  /** A line above the title. */
  kicker?: ComponentChildren;
  text: ComponentChildren;
}

interface Props {
  label: string;
  screens: Screen[];
  /** The index of the screen whose figure is shown. Changing it scrolls to that screen. */
  active: number;
  /** It is called when the reader has scrolled to another screen. */
  onScrolled(index: number): void;
  /** Shows only the active screen, in large type. */
  isPresenting?: boolean;
  /** The active screen's figure. It is given a box of definite size. */
  children: ComponentChildren;
}

/** The screen that crosses the middle of the part of the window in which the text can be seen. */
function screenInSight(list: HTMLElement, stage: HTMLElement): number {
  const box = stage.getBoundingClientRect();
  const isBelowText = box.left < list.getBoundingClientRect().left + 1;
  const top = Number.parseFloat(getComputedStyle(list.children[0] ?? list).scrollMarginTop) || 0;
  const middle = (top + (isBelowText ? box.top : innerHeight)) / 2;
  return Math.max(
    0,
    [...list.children].findLastIndex((screen) => screen.getBoundingClientRect().top <= middle),
  );
}

export function Screens({ label, screens, active, onScrolled, isPresenting, children }: Props) {
  const [list, stage] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const stageId = useId();
  const inSight = () => (list.current && stage.current ? screenInSight(list.current, stage.current) : active);
  const latest = useRef({ active, onScrolled });
  latest.current = { active, onScrolled };

  useLayoutEffect(() => {
    if (!isPresenting && inSight() !== active) list.current?.children[active]?.scrollIntoView({ behavior: 'instant' });
  }, [active, isPresenting]);
  useLayoutEffect(() => {
    if (isPresenting) return;
    const controller = new AbortController();
    const follow = () => inSight() !== latest.current.active && latest.current.onScrolled(inSight());
    // The active screen stays in sight when a phone is turned.
    let width = innerWidth;
    const keep = () => {
      if (width !== innerWidth) list.current?.children[latest.current.active]?.scrollIntoView({ behavior: 'instant' });
      width = innerWidth;
    };
    addEventListener('scroll', follow, controller);
    addEventListener('resize', keep, controller);
    history.scrollRestoration = 'manual';
    return () => {
      controller.abort();
      history.scrollRestoration = 'auto';
      scrollTo({ top: 0 });
    };
  }, [isPresenting]);

  return (
    <section class={isPresenting ? 'screens presenting' : 'screens'} aria-label={label}>
      {/* It comes first so that Tab reaches its controls without scrolling. A screen reader finds it after its text. */}
      <div ref={stage} id={stageId} class="screens-stage">
        {children}
      </div>
      <div ref={list} class="screens-text">
        {screens.map(({ title, kicker, text }, index) => {
          const Heading = index === 0 ? 'h1' : 'h2';
          const isActive = index === active;
          return (
            <div
              key={index}
              class="screen"
              aria-current={isActive ? 'step' : undefined}
              aria-owns={isActive ? stageId : undefined}
            >
              {kicker && <p class="kicker">{kicker}</p>}
              <Heading>{title}</Heading>
              {text}
            </div>
          );
        })}
      </div>
    </section>
  );
}
