import { isDark, toggleTheme } from '../state/theme.ts';

export function ThemeButton() {
  return (
    <button type="button" onClick={toggleTheme} aria-label="Dark theme" aria-pressed={isDark.value} title="Dark theme">
      ◐
    </button>
  );
}
